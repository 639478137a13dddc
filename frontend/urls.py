from frontend.pages import account, learn, play, players, tournaments, verify

urlpatterns = [
    *play.urlpatterns,
    *verify.urlpatterns,
    *learn.urlpatterns,
    *players.urlpatterns,
    *tournaments.urlpatterns,
    *account.urlpatterns,
]
