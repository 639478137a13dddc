import secrets
from typing import Any

from django.db import models, transaction

from games.proof.signing import Signer


class SigningKeyManager(models.Manager["SigningKey"]):
    def in_use(self) -> "SigningKey":
        """The newest key. A site's first is made here: processes that race all get the same."""
        return self.first() or self.get_or_create(number=1, defaults=_new_pair())[0]

    @transaction.atomic
    def rotate(self) -> "SigningKey":
        number = self.in_use().number + 1
        key, _ = self.get_or_create(number=number, defaults=_new_pair())
        self.filter(number__lt=number).update(secret="")
        return key

    def listed(self) -> list["SigningKey"]:
        return list(self.filter(revoked=False)) or [self.in_use()]

    @transaction.atomic
    def revoke(self, public: str) -> None:
        """Its row stays, so that a restore can tell a revoked key from one it has not met."""
        if self.in_use().public == public:
            self.rotate()
        self.filter(public=public).update(revoked=True)

    def merge(self, replaced: list[dict[str, Any]]) -> None:
        """After a restore, redo each rotation and revocation that this site has made since."""
        restored = set(self.values_list("public", flat=True))
        if restored and restored.isdisjoint(key["public"] for key in replaced):
            return  # those were another site's
        for key in sorted(replaced, key=lambda key: key["number"]):
            if key["public"] not in restored:
                self.update(secret="")
                last = self.aggregate(last=models.Max("number", default=0))["last"]
                self.create(number=last + 1, public=key["public"], secret=key["secret"])
        for key in replaced:
            if key.get("revoked"):
                self.revoke(key["public"])
        if replaced and not self.in_use().secret:
            self.rotate()


class SigningKey(models.Model):
    """Never register this in the admin: whoever reads `secret` can sign as the site."""

    number = models.PositiveIntegerField(primary_key=True)
    public = models.CharField(max_length=64)
    secret = models.CharField(max_length=64, blank=True)  # erased when the key is retired
    revoked = models.BooleanField(db_default=False)

    objects = SigningKeyManager()

    class Meta:
        ordering = ["-number"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.public


def _new_pair() -> dict[str, str]:
    secret = secrets.token_hex(32)
    return {"secret": secret, "public": Signer(secret).key}
