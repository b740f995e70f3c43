"""The public Python API for reading a campaign.

Each function returns what the command of the same name prints with `--json`.
"""

from collections.abc import Iterator

from ledger import Campaign, Refused
from ledger.writing.session_files import BadLines
from projections.audience import Reader
from projections.caching import use_cache
from projections.language import refusals
from projections.language.blocks import Object
from projections.language.catalogue import Words
from projections.queries import Queries

__all__ = ["debts", "describe", "explain", "hors_jeu", "log", "register", "status"]


def status(campaign: Campaign, *, at: int | None = None, players: bool = False) -> Object:
    """Return the state of play as JSON data: now, or just after the entry `at`."""
    return _ask(campaign, players, until=at).status().data()


def log(
    campaign: Campaign, *, session: int | None = None, players: bool = False, lang: str = "en"
) -> Iterator[Object]:
    """Yield each entry of the campaign, or of one session, as JSON data."""
    return _ask(campaign, players, lang).log(session).data()


def explain(campaign: Campaign, entry: int, *, players: bool = False, lang: str = "en") -> Object:
    """Return one entry as JSON data, with its odds and the rules that it applied."""
    return _ask(campaign, players, lang).explain(entry).data()


def register(
    campaign: Campaign, name: str, pool: str | None = None, *, players: bool = False
) -> Iterator[Object]:
    """Yield each change to a character's pools, or to one of them, as JSON data."""
    return _ask(campaign, players).register(name, pool).data()


def hors_jeu(campaign: Campaign, *, players: bool = False) -> list[Object]:
    """Return each time that a character was hors-jeu (out of play), as JSON data."""
    return list(_ask(campaign, players).hors_jeu().data()["spells"])


def debts(campaign: Campaign, *, players: bool = False) -> list[Object]:
    """Return each debt of Points Drama (the game Drama's currency) and its repayments, as JSON."""
    return list(_ask(campaign, players).debts().data()["debts"])


def describe(refusal: Refused, *, lang: str = "en") -> str:
    """Return the error message for a refused command: its cause and what to do next.

    `lang` is `en` or `fr`.
    """
    words = Words(lang)
    mistakes = refusal.mistakes if isinstance(refusal, BadLines) else ()
    lines = [f"{line.number}: {refusals.cause(mistake, words)}" for line, mistake in mistakes]
    return "\n".join([*lines, refusals.describe(refusal, words)])


def _ask(campaign: Campaign, players: bool, lang: str = "en", until: int | None = None) -> Queries:
    reader, cache = Reader("players" if players else "gm", lang), use_cache(campaign)
    return Queries(campaign.history(), reader, until, cache=cache)
