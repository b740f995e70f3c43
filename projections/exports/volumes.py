"""Limits the size of a book, and splits a longer campaign into volumes.

Typst holds a whole book in memory. The size is counted in entry numbers, which players know
already, so the count reads no entry and tells them nothing of the secrets.
"""

from collections import Counter
from typing import NamedTuple

from ledger.model.refusals import Refused
from ledger.model.remark_index import typed_rank
from projections.models.outline import Outline, Sessions

MOST_ENTRIES = 6_000
MOST_ENTRIES_IF_BRIEF = 50_000


class Volume(NamedTuple):
    """A book that is within the limit: its first and last sessions, and whether it is brief."""

    first: int
    last: int
    brief: bool


def require_one_volume(outline: Outline, sessions: Sessions, brief: bool) -> None:
    """Refuse a book that is too long. The refusal's fact `volumes` lists those that would fit."""
    sizes = _sizes(outline, sessions)
    most, count = MOST_ENTRIES_IF_BRIEF if brief else MOST_ENTRIES, sum(sizes.values())
    if count <= most:
        return
    volumes = _volumes(sizes, most, brief)
    if len(sizes) == 1 or not volumes:
        case = "brief" if volumes else "session"
    else:
        case = "mixed" if max(sizes.values()) > most else ""
    raise Refused("export.long", case, most=most, count=count, volumes=volumes)


def _sizes(outline: Outline, sessions: Sessions) -> dict[int, int]:
    """Return how many entries each session has, by its number."""
    whole = outline.stretch(sessions)
    sizes = Counter[int]()
    for session in outline.sessions:
        sizes[session.number] = len(outline.stretch(session.number).numbers)
    for number in outline.forgotten:  # typed during one session, and part of an earlier one
        sizes[outline.session_at(typed_rank(number)).number] -= 1
        sizes[outline.session_at(outline.rank_in_record(number)).number] += 1
    return {each.number: sizes[each.number] for each in outline.sessions if whole.holds(each.rank)}


def _volumes(sizes: dict[int, int], most: int, brief: bool) -> list[Volume]:
    """Fill each volume in turn. A session that is too long alone is a brief one, if that fits."""
    volumes: list[Volume] = []
    room = -1
    for number, size in sizes.items():
        if size <= room:
            volumes[-1], room = volumes[-1]._replace(last=number), room - size
            continue
        room = most - size
        if size <= MOST_ENTRIES_IF_BRIEF:
            volumes.append(Volume(number, number, brief or size > most))
    return volumes
