from django import template
from django.http import HttpRequest

from games.players.sign_ins import sign_in_of
from games.rules.view import Json

register = template.Library()


@register.simple_tag
def ended_sign_in(request: HttpRequest, view: Json) -> dict[str, str] | None:
    """The `reason` and `detail`, if the visitor's cookie once held a seat in this game."""
    sign_in = None if request.user.is_authenticated else sign_in_of(request.session)
    seated = [seat["player"]["id"] for seat in view["seats"] if seat["player"]]
    if sign_in and sign_in.ended and sign_in.player.id in seated:
        return sign_in.ended.as_json()
    return None
