from django.urls import path

from rooms.challenges import api

urlpatterns = [
    path("me/challenges/", api.Preferences.as_view()),
    path("players/<id:player_id>/block/", api.Blocking.as_view()),
]
