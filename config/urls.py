from django.urls import include, path

from frontend.admin.site import site

urlpatterns = [
    path("admin/", site.urls),
    path("api/v1/", include("games.history.urls")),
    path("api/v1/", include("games.keys.urls")),
    path("api/v1/", include("games.memory.urls")),
    path("api/v1/", include("games.players.urls")),
    path("api/v1/", include("rooms.api.urls")),
    path("api/v1/", include("rooms.challenges.urls")),
    path("api/v1/", include("rooms.daily.urls")),
    path("api/v1/", include("rooms.moderation.urls")),
    path("api/v1/", include("rooms.notices.urls")),
    path("api/v1/", include("rooms.push.urls")),
    path("api/v1/", include("rooms.tournaments.urls")),
    path("api/v1/", include("games.reviews.urls")),
    path("", include("frontend.urls")),
]
