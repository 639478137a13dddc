from django.urls import path

from rooms.moderation import api

urlpatterns = [path("reports/", api.Reports.as_view())]
