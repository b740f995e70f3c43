"""Who sits at the table and what they propose. None of it is in the campaign."""

import secrets
from hashlib import sha256
from threading import RLock
from typing import Literal

from pydantic import BaseModel

from cli.web.common.keys import matches, new_token
from cli.web.common.private import PrivateFile
from ledger.model.refusals import Refused

MOST_SEATS = 40
MOST_WAITING = 5
_SETTLED_KEPT = 10
"""For each seat, so that a proposal that is sent again is known."""


class Proposal(BaseModel):
    id: str
    values: dict[str, list[str]]
    """Those of its form."""
    line: str
    """As its player saw it."""
    fate: Literal["waiting", "accepted", "declined"] = "waiting"


class Seat(BaseModel):
    id: str
    digest: str
    """Of its token, which only the phone has."""
    name: str
    character: int
    admitted: bool = False
    proposals: list[Proposal] = []

    def waiting(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.fate == "waiting"]


class Seats(BaseModel):
    all: list[Seat] = []


class Seating:
    def __init__(self, campaign: str) -> None:
        self._file = PrivateFile(Seats, campaign)
        self._lock = RLock()

    @property
    def seats(self) -> list[Seat]:
        return list(self._file.data.all)

    def seat_of(self, token: str | None) -> Seat | None:
        digest = _digest(token or "")
        return next(iter([seat for seat in self.seats if matches(digest, seat.digest)]), None)

    def ask(self, name: str, character: int) -> str:
        """Returns the token of a seat that waits for the GM."""
        with self._lock:
            if len(self.seats) >= MOST_SEATS:
                raise Refused("web.full", "seats", most=MOST_SEATS)
            token = new_token()
            seat = Seat(
                id=secrets.token_hex(6), digest=_digest(token), name=name, character=character
            )
            self._file.data.all.append(seat)
            self._file.save()
            return token

    def admit(self, key: str) -> None:
        with self._lock:
            for seat in self.seats:
                seat.admitted |= seat.id == key
            self._file.save()

    def remove(self, key: str) -> None:
        with self._lock:
            self._file.data.all = [seat for seat in self.seats if seat.id != key]
            self._file.save()

    def propose(self, seat: Seat, key: str, values: dict[str, list[str]], line: str) -> None:
        name = _digest(f"{seat.id} {key or new_token()}")[:24]
        with self._lock:
            if any(proposal.id == name for proposal in seat.proposals):
                return
            if len(waiting := seat.waiting()) >= MOST_WAITING:
                raise Refused("web.full", "proposals", most=MOST_WAITING)
            settled = [each for each in seat.proposals if each.fate != "waiting"][-_SETTLED_KEPT:]
            seat.proposals = [*settled, *waiting, Proposal(id=name, values=values, line=line)]
            self._file.save()

    def proposal(self, key: str) -> tuple[Seat, Proposal]:
        for seat in self.seats:
            for proposal in seat.proposals:
                if proposal.id == key and proposal.fate != "declined":
                    return seat, proposal
        raise Refused("web.gone")

    def settle(self, proposal: Proposal, fate: Literal["accepted", "declined"]) -> None:
        with self._lock:
            if proposal.fate == "waiting":
                proposal.fate = fate
                self._file.save()


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
