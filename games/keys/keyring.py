"""This process's copy of the site's key, so that signing never waits for the database."""

from games.keys.models import SigningKey
from games.proof.signing import Signer
from games.rules.view import Json
from games.storage.threads import in_thread

REFRESH_SECONDS = 5  # how long a process may go on using a key that has been rotated


class Keyring:
    def __init__(self) -> None:
        self._signer: Signer | None = None

    def load(self) -> Signer:
        return self.use(SigningKey.objects.in_use())

    def use(self, key: SigningKey) -> Signer:
        if not self._signer or self._signer.key != key.public:
            self._signer = Signer(key.secret)
        return self._signer

    async def refresh(self) -> None:
        await in_thread(self.load)

    async def ready(self) -> None:
        """Await this before signing on the event loop. Elsewhere the key loads itself."""
        if not self._signer:
            await self.refresh()

    @property
    def signer(self) -> Signer:
        return self._signer or self.load()

    def sign_view(self, view: Json) -> Json:
        """The view, live or finished, with its `signature`."""
        return self.signer.sign_view(view)

    def sign_event(self, game_id: str, event: Json) -> Json:
        """The fields of a `shot` or `fired` frame, with their `signature`."""
        return self.signer.sign_event(game_id, event)


keyring = Keyring()
