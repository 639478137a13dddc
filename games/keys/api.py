from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.operations import operation
from games.api.serializers import ReplySerializer
from games.keys.keyring import keyring
from games.keys.models import SigningKey


class KeySerializer(ReplySerializer):
    key = serializers.CharField(help_text="An Ed25519 public key, in hex.")


class KeysSerializer(ReplySerializer):
    results = KeySerializer(many=True)


class Keys(APIView):
    authentication_classes = []

    @operation("History", "List the signing keys", KeysSerializer)
    def get(self, request: Request) -> Response:
        """The keys that sign this site's games, the one in use first. None is revoked."""
        listed = SigningKey.objects.listed()
        keyring.use(listed[0])  # so that this process signs with the key that it lists first
        keys = [{"key": key.public} for key in listed]
        return Response({"results": keys}, headers={"Cache-Control": "no-cache"})
