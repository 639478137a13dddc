from django.urls import path

from games.players import api

urlpatterns = [
    path("guests/", api.Guests.as_view()),
    path("session/", api.Session.as_view()),
    path("me/", api.Me.as_view()),
    path("me/sign-up/", api.SignUp.as_view()),
    path("me/password/", api.Password.as_view()),
    path("me/recovery-code/", api.RecoveryCode.as_view()),
    path("recover/", api.Recovery.as_view()),
    path("me/delete/", api.Deletion.as_view()),
    path("tokens/", api.Tokens.as_view()),
    path("tokens/<id:token_id>/", api.TokenDetail.as_view()),
]
