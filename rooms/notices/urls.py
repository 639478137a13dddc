from django.urls import path

from rooms.notices import api

urlpatterns = [path("me/seen/", api.Seen.as_view())]
