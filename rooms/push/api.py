from typing import Any

from django.conf import settings
from django.db import transaction
from django.http.request import split_domain_port
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import limits
from games.api.fields import TextField
from games.api.operations import operation
from games.api.parsing import body_of
from games.api.serializers import ReplySerializer, RequestSerializer, example
from games.players.auth import player_of, token_of
from games.rules.refusal import Refusal
from games.storage.locks import advisory_lock
from rooms.push import protocol
from rooms.push.models import Subscription, VapidKey

EXAMPLE_ENDPOINT = "https://push.example/send/as-your-browser-gives-it"


def _parse_endpoint(value: Any, field: str) -> str:
    if isinstance(value, str) and protocol.is_allowed(value):
        return value
    raise Refusal("invalid", _("endpoint must be at a browser maker’s push service."), field)


def _parse_keys(value: Any, field: str) -> dict[str, str]:
    match value:
        case {"p256dh": str(p256dh), "auth": str(auth)} if protocol.are_keys(p256dh, auth):
            return {"p256dh": p256dh, "auth": auth}
    raise Refusal("invalid", _("keys must hold p256dh and auth, as a browser gives them."), field)


class PushKeySerializer(ReplySerializer):
    key = serializers.CharField(help_text="A P-256 public key, in base64url.")


@example({"endpoint": EXAMPLE_ENDPOINT, "keys": {"p256dh": "BN4G…", "auth": "tBHI…"}})
class SubscribeSerializer(RequestSerializer):
    endpoint = TextField(_parse_endpoint, schema={"maxLength": protocol.MAX_ENDPOINT})
    keys = TextField(
        _parse_keys,
        schema={
            "type": "object",
            "properties": {"p256dh": {"type": "string"}, "auth": {"type": "string"}},
            "required": ["p256dh", "auth"],
        },
    )


@example({"endpoint": EXAMPLE_ENDPOINT})
class UnsubscribeSerializer(RequestSerializer):
    endpoint = TextField()


class Key(APIView):
    authentication_classes = []

    @operation("Players", "Read the push key", PushKeySerializer)
    def get(self, request: Request) -> Response:
        """The site's VAPID key, for `applicationServerKey`. A 404 if the host turned push off."""
        _require_push()
        return Response({"key": protocol.public_key(VapidKey.objects.secret())})


class Subscribe(APIView):
    @operation("Players", "Subscribe to push", None, body=SubscribeSerializer, token=True)
    def post(self, request: Request) -> Response:
        """Takes a browser's `PushSubscription`. Safe to repeat.

        Pushes are in this request's language, and end with its sign-in or token.
        """
        player, token = player_of(request), token_of(request)
        _require_push()
        body = SubscribeSerializer.read(body_of(request))
        fields = {
            "player": player,
            "token": token,
            "session_id": None if token else request.session.session_key,
            "endpoint": body["endpoint"],
            "language": get_language(),
            **body["keys"],
        }
        if not Subscription.objects.filter(**fields).exists():
            limits.PUSH_SUBSCRIPTIONS.spend(limits.caller_of(request))
            _store(Subscription(**fields, site=split_domain_port(request.get_host())[0]))
        return Response(status=204)


class Unsubscribe(APIView):
    @operation("Players", "Unsubscribe from push", None, body=UnsubscribeSerializer, token=True)
    def post(self, request: Request) -> Response:
        """Safe to repeat."""
        own = Subscription.objects.filter(player=player_of(request))
        endpoint = UnsubscribeSerializer.read(body_of(request))["endpoint"]
        for subscription in own:  # compared here, since PostgreSQL fails on a NUL
            if subscription.endpoint == endpoint:
                subscription.delete()
        return Response(status=204)


def _require_push() -> None:
    if not settings.PUSH:
        raise Refusal("not_found", _("The host of this site has turned push off."))


@transaction.atomic
def _store(new: Subscription) -> None:
    """In place of whatever this browser had, for whichever player. The player's oldest make way."""
    advisory_lock("push subscriptions")
    Subscription.objects.filter(endpoint=new.endpoint).delete()
    if new.session_id:
        Subscription.objects.filter(session=new.session_id).delete()
    new.save()
    own = Subscription.objects.filter(player=new.player).order_by("-pk")
    for old in own[limits.MAX_PUSH_SUBSCRIPTIONS_PER_PLAYER :]:
        old.delete()
