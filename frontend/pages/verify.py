"""The verifier. The server only sends the page: every check runs in the browser."""

from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("verify", TemplateView.as_view(template_name="fairwater/verify.html"), name="verify"),
]
