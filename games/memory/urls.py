from django.urls import path

from games.memory.api import OwnMemory

urlpatterns = [path("me/memory/", OwnMemory.as_view())]
