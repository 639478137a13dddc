from django.urls import path

from rooms.push import api

urlpatterns = [
    path("push/", api.Key.as_view()),
    path("me/push/", api.Subscribe.as_view()),
    path("me/push/remove/", api.Unsubscribe.as_view()),
]
