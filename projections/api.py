"""The public projections. Each returns what the command of the same name prints with `--json`."""

from collections.abc import Iterator

from ledger import Campaign, Refused
from ledger.recording import BadLines
from projections import debt, objects, pools, refusals
from projections import hors_jeu as spells
from projections.audience import view_of
from projections.cast import cast_of
from projections.log import select
from projections.objects import Object
from projections.voice import Voice
from projections.wording import Words

__all__ = ["debts", "describe", "explain", "hors_jeu", "log", "register", "status"]


def status(campaign: Campaign, *, at: int | None = None, players: bool = False) -> Object:
    view = view_of(campaign.history(), players, at)
    state = view.state()
    return objects.status_object(state, view.history.last, cast_of(state), Voice(view, Words()))


def log(
    campaign: Campaign, *, session: int | None = None, players: bool = False, lang: str = "en"
) -> Iterator[Object]:
    voice = _voice(campaign, players, lang)
    return (objects.entry_object(entry, voice) for entry in select(voice, session))


def explain(campaign: Campaign, entry: int, *, players: bool = False, lang: str = "en") -> Object:
    voice = _voice(campaign, players, lang)
    return objects.explained_object(voice.view.entry(entry), voice)


def register(
    campaign: Campaign, name: str, pool: str | None = None, *, players: bool = False
) -> Iterator[Object]:
    voice = _voice(campaign, players)
    return (objects.movement_object(m, voice) for m in pools.register(voice.view, name, pool))


def hors_jeu(campaign: Campaign, *, players: bool = False) -> list[Object]:
    voice = _voice(campaign, players)
    return [objects.spell_object(spell, voice) for spell in spells.spells(voice.view)]


def debts(campaign: Campaign, *, players: bool = False) -> list[Object]:
    voice = _voice(campaign, players)
    return [objects.debt_object(owed, voice) for owed in debt.debts(voice.view)]


def describe(refusal: Refused, *, lang: str = "en") -> str:
    """A refusal's cause and next step."""
    words = Words(lang)
    mistakes = refusal.mistakes if isinstance(refusal, BadLines) else ()
    lines = [f"{line.number}: {refusals.cause(mistake, words)}" for line, mistake in mistakes]
    return "\n".join([*lines, refusals.describe(refusal, words)])


def _voice(campaign: Campaign, players: bool, lang: str = "en") -> Voice:
    return Voice(view_of(campaign.history(), players), Words(lang))
