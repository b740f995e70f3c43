"""The secrets that open the two listeners. All are random: a campaign's id is in every receipt."""

import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable

from pydantic import BaseModel, Field

from ledger.model.refusals import Refused

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None that could be read as another."""
CODE_LENGTH = 6
MOST_GUESSES = 10
_GUESS_SECONDS = 60


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def matches(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


class Keys(BaseModel):
    """A folder's sign-in key and addresses. They outlast a restart, so that open pages catch up."""

    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    """Tells its cookie from another server's, since cookies know no port."""
    gm: str = Field(default_factory=new_token)
    gm_port: int = 0
    players_port: int = 0
    players_address: str = ""
    """The one that the GM last chose among this computer's."""

    @property
    def cookie(self) -> str:
        return f"greffier-gm-{self.id}"


class Guesses:
    """After too many wrong ones from an address, even the right one waits."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_GUESSES))

    def check(self, address: str, given: str, secret: str) -> bool:
        wrong, now = self._wrong[address], self._clock()
        if len(wrong) == MOST_GUESSES and now - wrong[0] < _GUESS_SECONDS:
            raise Refused("web.guesses")
        if not (is_right := matches(given, secret)):
            wrong.append(now)
        return is_right
