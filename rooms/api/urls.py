from django.urls import path

from rooms.api import games, players

urlpatterns = [
    path("guests/", players.Guests.as_view()),
    path("session/", players.Session.as_view()),
    path("me/", players.Me.as_view()),
    path("me/sign-up/", players.SignUp.as_view()),
    path("me/password/", players.Password.as_view()),
    path("me/delete/", players.Deletion.as_view()),
    path("tokens/", players.Tokens.as_view()),
    path("tokens/<id:token_id>/", players.TokenDetail.as_view()),
    path("games/", games.Games.as_view()),
    path("games/<id:game_id>/", games.GameDetail.as_view()),
    path("games/<id:game_id>/join/", games.Join.as_view()),
    path("games/<id:game_id>/draft/", games.Draft.as_view()),
    path("games/<id:game_id>/fleet/", games.ConfirmFleet.as_view()),
    path("games/<id:game_id>/shots/", games.Shots.as_view()),
    path("games/<id:game_id>/resign/", games.Resign.as_view()),
    path("games/<id:game_id>/rematch/", games.Rematch.as_view()),
]
