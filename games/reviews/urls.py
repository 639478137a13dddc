from django.urls import path

from games.reviews.api import GameReview

urlpatterns = [path("games/<id:game_id>/review/", GameReview.as_view())]
