from django.urls import path

from games.api.document import Document
from games.history import api

urlpatterns = [
    path("games/export/", api.Export.as_view()),
    path("players/", api.Players.as_view()),
    path("players/<id:player_id>/", api.PlayerDetail.as_view()),
    path("leaderboard/", api.Leaderboard.as_view()),
    path("refunds/", api.Refunds.as_view()),
    path("me/data/", api.MyData.as_view()),
    path("schema/", Document.as_view()),
]
