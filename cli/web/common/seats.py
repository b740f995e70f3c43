"""Stores which players' phones may join a campaign, and the actions that they have proposed.

A seat is one phone's claim to play a character. All this is kept outside the campaign's file.
"""

import secrets
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, Field

from cli.web.common.keys import matches, new_code, new_token
from cli.web.common.private import PrivateFile
from ledger.engine.values import read_entry
from ledger.model.refusals import Refused

MOST_SEATS = 40
MOST_WAITING = 5
_SETTLED_KEPT = 10
"""How many answered actions each seat keeps, and how many answered contests."""


class Recorded(BaseModel):
    """What an accepted proposal became in the record."""

    entries: list[int]
    at: str
    """When they were written. Another copy of the campaign may give their numbers to others."""
    changed: list[str] = []
    """The fields that the GM changed. Their new values may be secret, so they are not kept."""
    contested: int = 0
    """The entry that it disputes, if it is a contest."""


class Proposal(BaseModel):
    """An action that a player has sent from a phone, for the GM to accept or decline."""

    id: str
    values: dict[str, list[str]]
    """The values of its form."""
    line: str
    """The command, as its player saw it."""
    fate: Literal["waiting", "accepted", "declined"] = "waiting"
    recorded: Recorded | None = None
    in_aside: bool = False
    """Whether it was sent during an aside that is whispered to its author."""

    @property
    def is_contest(self) -> bool:
        """Whether it contests an entry."""
        return "entry" in self.values

    @property
    def contested(self) -> int | None:
        """The number of the entry that it contests, if it is a contest."""
        return read_entry(self.values["entry"][-1]) if self.is_contest else None

    @property
    def submission_key(self) -> str:
        """The key under which it is recorded, so that it cannot be recorded twice."""
        return f"proposal {self.id}"


class Seat(BaseModel):
    """One device's claim to play a character. It is `admitted` once the GM lets it in."""

    id: str
    digest: str
    """The hash of its device's token. Only the phone has the token."""
    name: str
    character: int
    admitted: bool = False
    proposals: list[Proposal] = []

    def waiting(self) -> list[Proposal]:
        """Return the proposals that the GM has not answered yet."""
        return [proposal for proposal in self.proposals if proposal.fate == "waiting"]


class Seats(BaseModel):
    """The stored access list of one campaign: its join code, its seats and the removed devices."""

    code: str = Field(default_factory=new_code)
    audience: str = Field(default_factory=new_token)
    """The cookie that a device gets in exchange for the code."""
    all: list[Seat] = []
    removed: list[Seat] = []
    """The removed seats, whose devices are shut out although they know the present code."""
    declined: list[Seat] = []
    """The latest requests for a seat that the GM declined, until their devices ask again."""

    def declined_for(self, device: str) -> Seat | None:
        """Return this device's request for a seat, if the GM declined it."""
        return _held_by(device, self.declined)

    def seat_of(self, device: str) -> Seat | None:
        """Return the seat (the claim to a character) of the device with this token, or None."""
        return _held_by(device, self.all)

    def is_seated(self, device: str) -> bool:
        """Return whether the GM has approved this device to play a character."""
        return bool((seat := self.seat_of(device)) and seat.admitted)

    def is_shut_out(self, device: str) -> bool:
        """Return whether the GM has banned this device, by removing it from the players."""
        return _held_by(device, self.removed) is not None

    def holders(self, character: int) -> list[Seat]:
        """Return the seats of the devices that the GM has approved to play this character."""
        return [seat for seat in self.all if seat.admitted and seat.character == character]

    def find(self, key: str) -> Seat | None:
        """Return the seat (a device's claim to a character) with this id, or None."""
        return next((seat for seat in self.all if seat.id == key), None)

    def pop(self, key: str) -> Seat | None:
        """Delete the seat (a device's claim to a character) with this id, and return it or None."""
        if seat := self.find(key):
            self.all.remove(seat)
        return seat


class Seating:
    """Manages which phones may play which characters in one campaign, and saves that."""

    def __init__(self, campaign: str) -> None:
        self.campaign = campaign
        self._file = PrivateFile(Seats, campaign)

    def read(self) -> Seats:
        """Load from their file the campaign's join code, and which phone plays which character."""
        return self._file.read()

    @property
    def seats(self) -> list[Seat]:
        """Every device's claim to a character, whether the GM has approved it or not yet."""
        return self.read().all

    def cookie(self, role: str) -> str:
        """Return the name of a phone's cookie for `role`. It includes the campaign's id."""
        return f"greffier-{role}-{self.campaign}"

    def save_code(self, code: str = "") -> None:
        """Write the join code to disk, replacing it with `code` if one is given.

        No device gains or loses its access.
        """
        with self._file.edit() as seats:
            seats.code = code or seats.code

    def change_code(self) -> None:
        """Generate a new join code, which locks out every device that the GM has not approved."""
        with self._file.edit() as seats:
            seats.code, seats.audience, seats.removed = new_code(), new_token(), []

    def ask(self, device: str, name: str, character: int) -> None:
        """Store a device's request to play a character, unless it already has one."""
        with self._file.edit() as seats:
            if seats.seat_of(device):
                return
            if len(seats.all) >= MOST_SEATS:
                raise Refused("web.full", "seats", most=MOST_SEATS)
            if declined := seats.declined_for(device):
                seats.declined.remove(declined)
            key = secrets.token_hex(6)
            seats.all.append(Seat(id=key, digest=_digest(device), name=name, character=character))

    def admit(self, key: str, replacing: str = "") -> None:
        """Approve a device's request to play a character.

        If it is `replacing` another device's seat, it takes over that seat's proposals.
        """
        with self._file.edit() as seats:
            if not (seat := seats.find(key)) or seat.admitted:
                return
            old = seats.find(replacing)
            if old and old in seats.holders(seat.character):
                seats.all.remove(old)
                seat.proposals = old.proposals
            seat.admitted = True

    def decline(self, key: str) -> None:
        """Decline a request for a seat, and keep it so that its device can be told."""
        with self._file.edit() as seats:
            if (seat := seats.find(key)) and not seat.admitted:
                seats.all.remove(seat)
                seats.declined = [*seats.declined, seat][-MOST_SEATS:]

    def release(self, key: str) -> None:
        """Delete a device's claim to a character. It may go on watching, and ask for another."""
        with self._file.edit() as seats:
            seats.pop(key)

    def remove(self, key: str) -> None:
        """Delete a device's claim to a character, and ban it until the join code changes."""
        with self._file.edit() as seats:
            if seat := seats.pop(key):
                seats.removed.append(seat.model_copy(update={"proposals": []}))

    def propose(self, author: Seat, proposal: Proposal) -> None:
        """Queue a player's action for the GM to approve. A repeat of the same `id` is ignored."""
        name = _digest(f"{author.id} {proposal.id or new_token()}")[:24]
        with self._file.edit() as seats:
            if not (seat := seats.find(author.id)):
                raise Refused("web.denied")
            if any(each.id == name for each in seat.proposals):
                return
            if len(seat.waiting()) >= MOST_WAITING:
                raise Refused("web.full", "proposals", most=MOST_WAITING)
            seat.proposals = [*_kept(seat.proposals), proposal.model_copy(update={"id": name})]

    def proposal(self, key: str) -> tuple[Seat, Proposal]:
        """Return the player's proposed action with this id, and the seat that sent it.

        Raise `Refused` if it was declined, or is gone.
        """
        for seat in self.seats:
            for proposal in seat.proposals:
                if proposal.id == key and proposal.fate != "declined":
                    return seat, proposal
        raise Refused("web.gone")

    def settle(self, proposal: Proposal, recorded: Recorded | None) -> None:
        """Mark a waiting proposal as accepted, or as declined if nothing was `recorded`."""
        with self._file.edit() as seats:
            for waiting in (each for seat in seats.all for each in seat.waiting()):
                if waiting.id == proposal.id:
                    waiting.fate = "accepted" if recorded else "declined"
                    waiting.recorded = recorded


def _kept(proposals: list[Proposal]) -> list[Proposal]:
    """Drop the oldest answered proposals. Actions push out no contest, whose verdict may be due."""
    answered = [each for each in proposals if each.fate != "waiting"]
    contests = [each for each in answered if each.is_contest]
    actions = [each for each in answered if not each.is_contest]
    dropped = [*contests[:-_SETTLED_KEPT], *actions[:-_SETTLED_KEPT]]
    return [each for each in proposals if each not in dropped]


def _held_by(device: str, seats: list[Seat]) -> Seat | None:
    digest = _digest(device)
    return next((seat for seat in seats if matches(digest, seat.digest)), None)


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
