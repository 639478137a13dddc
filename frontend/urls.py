from frontend.pages import learn, play, players, verify

urlpatterns = [*play.urlpatterns, *verify.urlpatterns, *learn.urlpatterns, *players.urlpatterns]
