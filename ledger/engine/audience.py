"""Decides who may see each record of a new entry: everyone, the GM until it is revealed, or the GM
for good.

The rules say only what an event shows, and `readers.py` who may read the entry as a whole. The
filter for reading is `projections/audience/`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.draft import Draft
from ledger.engine.past import Past
from ledger.model.clock import Ended, OrderSet, ends_a_public_scene, is_boundary
from ledger.model.events import (
    BroughtOn,
    CardChange,
    Confidential,
    Event,
    HouseRuleSet,
    Introduced,
    Masked,
    PoolMoved,
    Renamed,
    SheetChanged,
    StatusSet,
    Unmasked,
    Withdrawn,
)
from ledger.model.own_pools import TABLE_POOL, OwnPool, is_score_of
from ledger.model.readers import EVERYONE
from ledger.model.records import Audience
from ledger.model.remarks import Hidden, RevealedTo, Tying

COMMAND: Audience = "gm"
"""Who may see an entry's command: the GM alone, since a typed line may hold anything."""


_SETTINGS = {Introduced, Renamed, Masked, Unmasked, SheetChanged, HouseRuleSet, StatusSet}


class Setting(NamedTuple):
    """A name, a status or a sheet value that was set while the history was rerun for an
    amendment.

    It is kept to tell whether the amendment would leak a secret. `entry` is the entry that set it,
    or 0 for the amendment's own command.
    """

    entry: int
    value: object
    audience: Audience


def of_events(draft: Draft, secret: bool, history: Past) -> tuple[Audience, ...]:
    """Return who may see each event of a new entry, in the order of its events."""
    audiences: list[Audience] = []
    unknown = [pool for pool in draft.own_pools() if history.is_unknown(pool.id)]
    unknown_shared = {pool.id for pool in draft.in_play(TABLE_POOL) if history.is_unknown(pool.id)}
    sets_order = any(type(event) is OrderSet for event in draft.events)
    for event, audience in zip(draft.events, of_played_events(draft, secret), strict=True):
        # The players' archive must be able to show why it withholds an entry that was once public.
        if audience == "gm" or type(event) is Hidden:
            audiences.append(audience)
        elif secret:
            audiences.append("secret")
        else:
            tells = _is_of_a_secret(event, history) or any(_is_of(p, event) for p in unknown)
            tells = tells or (isinstance(event, StatusSet) and event.subject in unknown_shared)
            tells = tells or (sets_order and any(map(history.is_unknown, event.subjects())))
            audiences.append("gm" if tells else "all")
    return tuple(audiences)


def of_played_events(draft: Draft, secret: bool) -> tuple[Audience, ...]:
    """Return who may see each event of an entry, without consulting the history.

    An entry that ends an aside may have other readers than that aside. So what it does inside the
    aside stays the GM's, but for the balances that it changes.
    """
    audiences: list[Audience] = []
    in_aside = draft.aside_before is not EVERYONE
    in_aside = in_aside and (not secret or any(map(is_boundary, draft.events)))
    public_end = Ended(span="scene") if in_aside and ends_a_public_scene(draft.events) else None
    for event, audience in zip(draft.events, draft.audiences, strict=True):
        in_aside = in_aside and not is_boundary(event)
        is_kept = in_aside and not (isinstance(event, PoolMoved | Hidden) or event == public_end)
        audiences.append("gm" if is_kept else audience)
    return tuple(audiences)


def gives_away(event: Event, history: Past) -> bool:
    """Return whether an event that was stored as public would leak a secret entry, or a character
    whom players do not know.
    """
    renames = isinstance(event, Renamed | Introduced) and history.is_unknown(event.subject)
    renames = renames and type(event) is not BroughtOn  # which an undo does not take out of sight
    return renames or _is_of_a_secret(event, history)


def settings_in(draft: Draft, entry: int) -> list[Setting]:
    """Return the names, statuses and sheet values that an entry's events set, each with who may see
    it.
    """
    said = zip(draft.events, draft.audiences, strict=True)
    return [
        Setting(entry, value_set_by(event), heard)
        for event, heard in said
        if type(event) in _SETTINGS
    ]


def may_repeat_a_secret(change: Event, settings: Sequence[Setting], history: Past) -> bool:
    """Return whether an event written by an amendment (a change to the past) may show a value that
    was set in secret.

    The amendment works out its events by rerunning the history, secret entries included.
    """
    set_here = value_set_by(change)
    if last := next((each for each in reversed(settings) if each.value == set_here), None):
        speakers = history.remarks.versions(last.entry)[-1:] if last.entry else []
        return last.audience == "gm" or any(map(history.is_secret, speakers))
    if not isinstance(change, StatusSet | HouseRuleSet):
        return not _is_plain(change)
    written = history.events(type(change), where=("subject", change.subject))
    setters = [
        (number, audience) for number, each, audience in written if value_set_by(each) == set_here
    ]
    return not _is_plain(change) or any(a == "gm" or history.is_secret(n) for n, a in setters[-1:])


def of_header(secret: bool) -> Audience:
    """Return who may see an entry's header record: everyone, unless the entry is secret."""
    return "secret" if secret else "all"


def _is_of_a_secret(event: Event, history: Past) -> bool:
    """Return whether an event points to a secret entry, or shows a value of someone whom players do
    not know.
    """
    if isinstance(event, Tying):
        return history.is_secret(event.entry)
    if isinstance(event, RevealedTo):
        return True
    return isinstance(event, Confidential) and history.is_unknown(event.subject)


def _is_of(pool: OwnPool, event: Event) -> bool:
    """Return whether an event names a pool, one of its statuses, or the score of its name."""
    if isinstance(event, StatusSet):
        return event.status in (pool.empty, pool.full)
    if isinstance(event, SheetChanged):
        return is_score_of(pool.name, event.key)
    return vars(event).get("pool") == pool.name


def value_set_by(event: Event) -> object:
    """Return the name, sheet value or status that an event sets, in a form that can be compared."""
    match event:
        case Introduced() | Renamed():
            return event.subject, event.name
        case SheetChanged():
            return event.subject, event.key, event.after
        case StatusSet():
            return event.subject, ("status", event.status)
    return None


def _is_plain(event: Event) -> bool:
    """Return whether an event holds no text that someone typed."""
    if isinstance(event, StatusSet):
        return ":" not in event.status
    return isinstance(event, Withdrawn | HouseRuleSet) or not isinstance(
        event, CardChange | SheetChanged
    )
