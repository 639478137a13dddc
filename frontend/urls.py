from frontend.pages import (
    about,
    account,
    challenges,
    daily,
    installable,
    language,
    learn,
    play,
    players,
    report,
    tournaments,
    verify,
)
from frontend.sharing import views as sharing

urlpatterns = [
    *play.urlpatterns,
    *sharing.urlpatterns,
    *daily.urlpatterns,
    *verify.urlpatterns,
    *learn.urlpatterns,
    *players.urlpatterns,
    *challenges.urlpatterns,
    *tournaments.urlpatterns,
    *account.urlpatterns,
    *report.urlpatterns,
    *about.urlpatterns,
    *installable.urlpatterns,
    *language.urlpatterns,
]
