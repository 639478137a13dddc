from django.urls import path

from games.api.marks import for_play
from rooms.api import games, rulesets

urlpatterns = [
    path("rulesets/", rulesets.Rulesets.as_view()),
    path("games/", games.Games.as_view()),
    path("games/<id:game_id>/", for_play(games.GameDetail.as_view())),
    path("games/<id:game_id>/join/", for_play(games.Join.as_view())),
    path("games/<id:game_id>/decline/", for_play(games.Decline.as_view())),
    path("games/<id:game_id>/draft/", for_play(games.Draft.as_view())),
    path("games/<id:game_id>/fleet/", for_play(games.ConfirmFleet.as_view())),
    path("games/<id:game_id>/seal/", for_play(games.Seal.as_view())),
    path("games/<id:game_id>/shots/", for_play(games.Shots.as_view())),
    path("games/<id:game_id>/answer/", for_play(games.Answer.as_view())),
    path("games/<id:game_id>/resign/", for_play(games.Resign.as_view())),
    path("games/<id:game_id>/claim/", for_play(games.Claim.as_view())),
    path("games/<id:game_id>/ready/", for_play(games.Ready.as_view())),
    path("games/<id:game_id>/own-pace/", for_play(games.OwnPace.as_view())),
    path("games/<id:game_id>/call-off/", for_play(games.CallOff.as_view())),
    path("games/<id:game_id>/rematch/", for_play(games.Rematch.as_view())),
]
