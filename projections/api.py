"""The public projections. Each returns what the command of the same name prints with `--json`."""

from collections.abc import Iterator

import projections.games.drama.debts
import projections.reports.register
from ledger import Campaign, Refused
from ledger.writing.session_files import BadLines
from projections import reports
from projections.audience import view_of
from projections.games.ardeur.hors_jeu import spell_object, spells
from projections.games.common.movements import movement_object
from projections.games.drama.debts import debt_object
from projections.language import refusals
from projections.language.blocks import Object
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.reports.cast import cast_of
from projections.reports.entries import entry_object
from projections.reports.explain import explained_object
from projections.reports.log import select
from projections.reports.status import status_object

__all__ = ["debts", "describe", "explain", "hors_jeu", "log", "register", "status"]


def status(campaign: Campaign, *, at: int | None = None, players: bool = False) -> Object:
    view = view_of(campaign.history(), players, at)
    state = view.state()
    return status_object(state, view.history.last, cast_of(state), Narrator(view, Words()))


def log(
    campaign: Campaign, *, session: int | None = None, players: bool = False, lang: str = "en"
) -> Iterator[Object]:
    narrator = _narrator(campaign, players, lang)
    return (entry_object(entry, narrator) for entry in select(narrator, session))


def explain(campaign: Campaign, entry: int, *, players: bool = False, lang: str = "en") -> Object:
    narrator = _narrator(campaign, players, lang)
    return explained_object(narrator.view.entry(entry), narrator)


def register(
    campaign: Campaign, name: str, pool: str | None = None, *, players: bool = False
) -> Iterator[Object]:
    narrator = _narrator(campaign, players)
    return (
        movement_object(m, narrator) for m in reports.register.register(narrator.view, name, pool)
    )


def hors_jeu(campaign: Campaign, *, players: bool = False) -> list[Object]:
    narrator = _narrator(campaign, players)
    return [spell_object(spell, narrator) for spell in spells(narrator.view)]


def debts(campaign: Campaign, *, players: bool = False) -> list[Object]:
    narrator = _narrator(campaign, players)
    return [
        debt_object(owed, narrator) for owed in projections.games.drama.debts.debts(narrator.view)
    ]


def describe(refusal: Refused, *, lang: str = "en") -> str:
    """A refusal's cause and next step."""
    words = Words(lang)
    mistakes = refusal.mistakes if isinstance(refusal, BadLines) else ()
    lines = [f"{line.number}: {refusals.cause(mistake, words)}" for line, mistake in mistakes]
    return "\n".join([*lines, refusals.describe(refusal, words)])


def _narrator(campaign: Campaign, players: bool, lang: str = "en") -> Narrator:
    return Narrator(view_of(campaign.history(), players), Words(lang))
