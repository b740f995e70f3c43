"""The register, the debts, the spells of hors-jeu and the rules in force."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from projections.blocks import Block, Line, Table
from projections.explanation import movement_reason
from projections.objects import Object
from projections.pools import Movement
from projections.sheets import house_rule_spelling
from projections.voice import Voice

if TYPE_CHECKING:
    from projections.debt import Debt
    from projections.hors_jeu import Spell


def register_table(movements: Iterable[Movement], voice: Voice, indent: int = 0) -> Table:
    head = voice.words("page.register.head").split("|")
    return Table((_row(movement, voice) for movement in movements), head, (0, 1, 3, 4), indent)


def _row(movement: Movement, voice: Voice) -> tuple[str, ...]:
    entry, move = movement
    reason = movement_reason(move, voice)
    if entry.header.why:
        reason = voice.words("word.labelled", label=reason, text=entry.header.why)
    reason += "".join(f" [{note}]" for note in voice.notes(entry))
    pool = voice.pool(move.subject, move.pool)
    return f"#{entry.number}", str(entry.session), pool, f"{move.change:+}", str(move.after), reason


def debts_page(debts: list["Debt"], voice: Voice) -> Iterator[Block]:
    if not debts:
        yield Line(voice.words("page.debts.none"))
    for place, debt in enumerate(debts):
        facts = {"name": voice.name(debt.subject), "owed": debt.owed, "since": debt.since}
        key = "page.debts.owes" if debt.owed else "page.debts.cleared"
        if place:
            yield Line()
        said = voice.words(key, cleared=debt.cleared, **facts)
        yield Line(said, "warning" if debt.owed else "good")
        yield register_table(debt.movements, voice, indent=2)


def spells_page(spells: list["Spell"], voice: Voice) -> Iterator[Block]:
    if not spells:
        yield Line(voice.words("page.hors-jeu.none"))
    for spell in spells:
        key = "annulled" if spell.annulled else "ended" if spell.ended else "still"
        key = "by-amendment" if spell.by_amendment else key
        facts = {"name": voice.name(spell.subject), "began": spell.began.number}
        ended = spell.ended.number if spell.ended else None
        title = voice.words(
            f"page.hors-jeu.{key}", session=spell.began.session, ended=ended, **facts
        )
        yield from (Line(title, "heading"), voice.tell(spell.began), Line())
    if spells:
        yield Line(voice.words("page.hors-jeu.next", entry=spells[-1].began.number), "quiet")


def rules_table(rules: dict[str, Object], voice: Voice) -> Table:
    rows = []
    for key, rule in rules.items():
        name, value = house_rule_spelling(key, rule["value"], voice.words)
        rows.append((name, value, f"#{rule['since']}", voice.words(f"{rule['game']}.house.{key}")))
    return Table(rows, voice.words("page.rules.head").split("|"), right=(2,))
