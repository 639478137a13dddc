from django.urls import path

from games.keys.api import Keys

urlpatterns = [path("keys/", Keys.as_view())]
