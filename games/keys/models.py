import secrets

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


class SigningKey(models.Model):
    """Never register this in the admin: whoever reads `secret` can sign as the site."""

    number = models.PositiveIntegerField(primary_key=True)
    public = models.CharField(max_length=64)
    secret = models.CharField(max_length=64, blank=True)  # erased when the key is retired

    objects = SigningKeyManager()

    class Meta:
        ordering = ["-number"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.public


def _new_pair() -> dict[str, str]:
    secret = secrets.token_hex(32)
    return {"secret": secret, "public": Signer(secret).key}
