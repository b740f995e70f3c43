"""The result of reading a virtual tabletop's chat log, and the helpers that validate its messages
on any platform.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from ledger.model import limits
from ledger.model.rolls import ChatRoll, Die
from ledger.vtt.formulas import formula_of

MOST_DICE = 1000
"""In one message. A tabletop throws larger handfuls than any of our games."""
_EARLIEST, _LATEST = 10**12, 10**13
"""In milliseconds, the years 2001 and 2286. A count of seconds would else pass for 1970."""
MOST_TAGS = 10_000
"""In one message: parsing takes time as the square of the depth."""

Reason = Literal["coin", "damaged", "face", "html", "module", "shown", "size"]


class Unreadable(Exception):
    """Raised when one message cannot be imported. The rest of the log still can."""

    def __init__(self, reason: Reason = "damaged") -> None:
        super().__init__(reason)
        self.reason = reason


class Heading(NamedTuple):
    """The id, speaker and time that identify a chat message.

    One that has no id has its `line` in the file.
    """

    message: str = ""
    speaker: str = ""
    time: str = ""
    line: int | None = None


class Skipped(NamedTuple):
    """A message whose dice were left out of an import, and the reason."""

    heading: Heading
    reason: Reason


class Caveat(NamedTuple):
    """A warning about a chat log as a whole, and the file that it is about."""

    kind: Literal["missing", "unfinished", "names", "superseded", "rendered"]
    file: str = ""


@dataclass
class Hand:
    """The dice found in one chat message, grouped by formula, and the reasons why any others were
    left out.
    """

    throws: list[tuple[object, list[Die]]] = field(default_factory=list)
    left_out: list[Reason] = field(default_factory=list)

    def add(self, written: object, dice: Iterable[Die]) -> None:
        """Add the dice of one formula, if there are any."""
        if handful := list(dice):
            self.throws.append((written, handful))

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Return a context in which unreadable dice are noted and skipped, so that the message's
        other dice are kept.
        """
        try:
            yield
        except Unreadable as fault:
            self.left_out.append(fault.reason)


@dataclass
class ChatLog:
    """The rolls read from a chat log, and the messages that could not be read."""

    platform: str
    rolls: list[ChatRoll] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    partial: list[Skipped] = field(default_factory=list)
    """Messages that are among the rolls, without some of their dice."""
    caveats: list[Caveat] = field(default_factory=list)

    @contextmanager
    def reading(self, heading: Heading) -> Iterator[None]:
        """Return a context in which an unreadable message is listed as skipped, instead of failing
        the import.
        """
        try:
            yield
        except Unreadable as fault:
            self.skipped.append(Skipped(heading, fault.reason))

    def add(self, heading: Heading, hand: Hand, secret: bool) -> None:
        """Add a message's dice as one roll, unless it has none.

        Raise `Unreadable` if it cannot be imported.
        """
        dice = tuple(each for _, handful in hand.throws for each in handful)
        if not dice and hand.left_out:
            # Released scripts know a message of coins or Fate dice alone by `face`.
            raise Unreadable("face" if hand.left_out[0] == "coin" else hand.left_out[0])
        if not dice:
            return
        if len(dice) > MOST_DICE:
            raise Unreadable("size")
        if not heading.message:
            raise Unreadable  # nothing would tell it from a new roll at the next import
        roll = ChatRoll(
            platform=self.platform,
            message=heading.message,
            speaker=heading.speaker,
            time=heading.time,
            formula="; ".join(formula_of(written, handful) for written, handful in hand.throws),
            dice=dice,
            secret=secret,
        )
        self.rolls.append(roll)
        self.partial += [Skipped(heading, reason) for reason in dict.fromkeys(hand.left_out)]


def die(sides: object, face: object) -> Die:
    """Return a die as (sides, face). Raise `Unreadable` if the values make no sense."""
    kind, shown = _whole(sides), _whole(face)
    if kind is None or shown is None or not 1 <= shown <= kind:
        raise Unreadable("face")
    if kind > limits.AMOUNT:
        raise Unreadable("size")
    return kind, shown


def _whole(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,18}", value.strip()):
        return int(value.strip())
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def text_in(value: object) -> str:
    """Return a JSON value if it is a string, or else an empty one."""
    return value if isinstance(value, str) else ""


def id_in(value: object) -> str:
    """Return a JSON value if it is a plausible id, or else an empty string."""
    return text_in(value) if re.fullmatch(r"[!-~]{1,100}", text_in(value)) else ""


def name_in(value: object) -> str:
    """Return a JSON value as a tidy name of limited length, which is empty if it is no string."""
    name = " ".join(text_in(value).split())[: limits.NAME_LENGTH]
    return re.sub(r"[\ud800-\udfff]", "\ufffd", name)  # JSON can spell half of a character


def milliseconds_in(value: object) -> float:
    """Return a JSON value if it is a plausible time in milliseconds, or else 0."""
    return value if isinstance(value, int | float) and _EARLIEST < value < _LATEST else 0


def time_in(value: object) -> str:
    """Return a time in milliseconds in ISO form, or an empty string if it is no time."""
    since = milliseconds_in(value)
    return datetime.fromtimestamp(since // 1000, UTC).isoformat() if since else ""


def decoded(value: object) -> Any:
    """Parse a value as JSON if it is a string. Both platforms put JSON inside JSON that way."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        raise Unreadable from None


def objects_in(value: object) -> Iterator[dict[str, Any]]:
    """Yield each JSON object in a roll, in order and at any depth.

    `options` is skipped, as it may hold copies of the dice.
    """
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            yield part
            waiting += [part[key] for key in reversed(part) if key != "options"]
        elif isinstance(part, list):
            waiting += reversed(part)


def dice_of(sides: object, results: object, key: str) -> list[Die]:
    """Return (sides, face) for each die in a JSON list of `results`, whose objects hold the face
    under `key`.
    """
    if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
        raise Unreadable
    return [die(sides, each.get(key)) for each in results]
