from django.urls import path

from rooms.tournaments import api

urlpatterns = [
    path("tournaments/", api.Tournaments.as_view()),
    path("tournaments/<id:tournament_id>/", api.TournamentDetail.as_view()),
    path("tournaments/<id:tournament_id>/results/", api.Results.as_view()),
    path("tournaments/<id:tournament_id>/join/", api.Join.as_view()),
    path("tournaments/<id:tournament_id>/leave/", api.Leave.as_view()),
    path("tournaments/<id:tournament_id>/bots/", api.HouseBots.as_view()),
    path("tournaments/<id:tournament_id>/remove/", api.Remove.as_view()),
    path("tournaments/<id:tournament_id>/start/", api.Start.as_view()),
    path("tournaments/<id:tournament_id>/stop/", api.Stop.as_view()),
]
