from frontend.pages import (
    account,
    challenges,
    installable,
    language,
    learn,
    play,
    players,
    tournaments,
    verify,
)

urlpatterns = [
    *play.urlpatterns,
    *verify.urlpatterns,
    *learn.urlpatterns,
    *players.urlpatterns,
    *challenges.urlpatterns,
    *tournaments.urlpatterns,
    *account.urlpatterns,
    *installable.urlpatterns,
    *language.urlpatterns,
]
