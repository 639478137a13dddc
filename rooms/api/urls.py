from django.urls import path

from rooms.api import games, rulesets

urlpatterns = [
    path("rulesets/", rulesets.Rulesets.as_view()),
    path("games/", games.Games.as_view()),
    path("games/<id:game_id>/", games.GameDetail.as_view()),
    path("games/<id:game_id>/join/", games.Join.as_view()),
    path("games/<id:game_id>/decline/", games.Decline.as_view()),
    path("games/<id:game_id>/draft/", games.Draft.as_view()),
    path("games/<id:game_id>/fleet/", games.ConfirmFleet.as_view()),
    path("games/<id:game_id>/seal/", games.Seal.as_view()),
    path("games/<id:game_id>/shots/", games.Shots.as_view()),
    path("games/<id:game_id>/answer/", games.Answer.as_view()),
    path("games/<id:game_id>/resign/", games.Resign.as_view()),
    path("games/<id:game_id>/call-off/", games.CallOff.as_view()),
    path("games/<id:game_id>/rematch/", games.Rematch.as_view()),
]
