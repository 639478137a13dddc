"""A push service on loopback, and browsers that decrypt by RFC 8291 without the site's library."""

import json
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.programs import wait_for


def _encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text):
    return urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    def __init__(self, origin):
        self.origin, self.path = origin, f"/send/{secrets.token_hex(8)}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": origin + self.path,
            "expirationTime": None,
            "keys": {"p256dh": _encode(self._public), "auth": _encode(self._auth)},
        }
        self.requests = []
        self.status, self.location = 201, None
        self.answering = threading.Event()  # clear it for a service that hangs
        self.answering.set()

    @property
    def pushes(self):
        return [self._decrypt(body) for _, body in self.requests]

    @property
    def titles(self):
        return [push["title"] for push in self.pushes]

    def first_push(self):
        return wait_for(lambda: self.pushes, what="a push")[0]

    def signer(self):
        """The key that signed the last push, once its claims have been checked (RFC 8292)."""
        scheme, _, rest = self.requests[-1][0]["Authorization"].partition(" ")
        fields = dict(each.strip().split("=", 1) for each in rest.split(","))
        signed, _, signature = fields["t"].rpartition(".")
        halves = [int.from_bytes(_decode(signature)[start : start + 32]) for start in (0, 32)]
        key = _point(_decode(fields["k"]))
        key.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(_decode(signed.split(".")[1]))
        assert (scheme, claims["aud"]) == ("vapid", self.origin)
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() < 86_400
        return fields["k"]

    def _decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")[:-1])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.requests.append((self.headers, body))
        if device.answering.wait(30):
            self.send_response(device.status)
            if device.location:
                self.send_header("Location", device.location)
            self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.devices = f"http://127.0.0.1:{self.server_port}", {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device
