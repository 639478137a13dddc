from frontend.pages import account, learn, play, players, verify

urlpatterns = [
    *play.urlpatterns,
    *verify.urlpatterns,
    *learn.urlpatterns,
    *players.urlpatterns,
    *account.urlpatterns,
]
