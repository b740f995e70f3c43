"""Sign-in tokens and join codes. All are random, since a campaign's id is in every receipt."""

import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable

from pydantic import BaseModel, Field

from ledger.model.refusals import Refused

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""The characters of a join code. None could be read as another."""
CODE_LENGTH = 6
MOST_GUESSES = 10
_GUESS_SECONDS = 60


def new_token() -> str:
    """Return a random token for a cookie or a link."""
    return secrets.token_urlsafe(24)


def new_code() -> str:
    """Return a random join code, short enough for a player to type."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def matches(given: str | None, secret: str) -> bool:
    """Return whether `given` equals the secret, comparing in constant time."""
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


class Keys(BaseModel):
    """The GM's sign-in secret, and the ports and address last used, for one served folder.

    They are saved across restarts, so that open pages can reconnect.
    """

    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    """Tells this folder's cookie from another server's, since all ports share their cookies."""
    gm: str = Field(default_factory=new_token)
    gm_port: int = 0
    players_port: int = 0
    players_address: str = ""
    """The network address that the GM last chose for sharing."""

    @property
    def cookie(self) -> str:
        """The name of the GM's sign-in cookie."""
        return f"greffier-gm-{self.id}"


class Guesses:
    """Limits how often each network address may give a wrong token or code."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_GUESSES))

    def check(self, address: str, given: str, secret: str) -> bool:
        """Return whether `given` is the secret. Refuse any try after too many wrong ones."""
        wrong, now = self._wrong[address], self._clock()
        if len(wrong) == MOST_GUESSES and now - wrong[0] < _GUESS_SECONDS:
            raise Refused("web.guesses")
        if not (is_right := matches(given, secret)):
            wrong.append(now)
        return is_right
