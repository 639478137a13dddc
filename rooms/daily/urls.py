from django.urls import path

from rooms.daily.api import Daily, DailyReview, DailyShots

urlpatterns = [
    path("daily/<str:date>/", Daily.as_view()),
    path("daily/<str:date>/shots/", DailyShots.as_view()),
    path("daily/<str:date>/review/", DailyReview.as_view()),
]
