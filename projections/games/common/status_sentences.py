"""The sentences for a status that is set or lifted."""

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.games.common.own_pools import is_status_of
from ledger.history.difference import AMENDMENT
from ledger.model.events import StatusChange, StatusSet
from ledger.model.losses import INFERRED
from ledger.model.own_pools import HELD
from projections.audience.redaction import WITHHELD
from projections.games.common.card_sentences import comes_or_goes
from projections.language.phraser import Phraser
from projections.language.teller import teller_named

_BY_HAND = ("pool.correct", AMENDMENT, WITHHELD, HELD, "status.own", INFERRED)


def status_sentence(change: StatusChange, entry: Entry, phraser: Phraser) -> str:
    """Return what is said of a change of status, once for all who get it in the same entry."""
    key = _status_key(change, entry, phraser)
    if not key:
        return ""
    alike = [
        other.subject
        for other in entry.all(type(change))
        if other.status == change.status
        and not comes_or_goes(other.subject, entry, phraser)
        and _status_key(other, entry, phraser) == key
    ]
    status, name = phraser.status(change.subject, change.status), change.status.partition(":")[2]
    until = change.until if isinstance(change, StatusSet) else ""
    return phraser.say_of_all(key, alike, change.subject, status=status, name=name, until=until)


def _status_key(change: StatusChange, entry: Entry, phraser: Phraser) -> str:
    """Return the catalogue's key for a change of status, or `""` if it needs no sentence."""
    way = "set" if isinstance(change, StatusSet) else "lifted"
    system = phraser.system(change.subject)
    if isinstance(change, StatusSet) and change.until and change.rule == "status.own":
        return "event.status-set_until"
    lapses = change.rule == "clock.lapse" and system
    if change.rule in _BY_HAND or (lapses and not is_status_of(game_named(system), change.status)):
        return f"event.status-{way}"
    graver = change.subject, teller_named(system).implied.get(change.status)
    if any((other.subject, other.status) == graver for other in entry.all(type(change))):
        return ""
    family = change.status.partition(":")[0]
    games = [system, change.rule.partition(".")[0]]
    ways = ("lapsed", way) if change.rule == "clock.lapse" else (way,)
    keys = (f"{game}.{way}.{family}" for game in games if game for way in ways)
    return next(filter(phraser.words.has, keys), "")
