from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.keys.keyring import keyring
from games.keys.models import SigningKey


class KeySerializer(serializers.Serializer[SigningKey]):
    key = serializers.CharField(source="public", help_text="An Ed25519 public key, in hex.")


class KeysSerializer(serializers.Serializer[object]):
    results = KeySerializer(many=True)


class Keys(APIView):
    authentication_classes = []

    @extend_schema(
        operation_id="list_the_signing_keys",
        summary="List the signing keys",
        tags=["History"],
        responses=KeysSerializer,
    )
    def get(self, request: Request) -> Response:
        """The keys with which this site has signed games, the one in use first."""
        keyring.load()  # so that this process signs with the key that it lists first
        keys = KeysSerializer({"results": SigningKey.objects.all()})
        return Response(keys.data, headers={"Cache-Control": "no-cache"})
