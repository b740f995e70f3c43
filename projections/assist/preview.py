"""Dry-runs a form's command, to show its dice, cost and odds before anything is recorded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ledger.engine.audience import is_secret
from ledger.engine.command import Command
from ledger.engine.deciding import decide_on_trial
from ledger.engine.draft import Draft
from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Scope
from ledger.games.common.amendments import Amendment
from ledger.model.events import Introduced, KeyDoubted, Rolled, Spent
from ledger.model.refusals import Refused
from ledger.model.state import Card
from ledger.notation.parser import commands_in
from ledger.notation.readings import strict_reading
from ledger.notation.tokens import join
from projections.assist.forms import CommandForm
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.spelling import respelt
from projections.language.teller import Odds, possible_die
from projections.reports.explain import odds_of
from projections.reports.giveaways import secret_names, subjects_shown, texts_of

_TOLD = ("character add", "character set", "pool add", "pool set")
"""The commands of any table whose result is previewed too."""


@dataclass
class Preview:
    """What a form would record if it were sent now, or why it would be refused."""

    line: str = ""
    refusal: Refused | None = None
    dice: dict[str, list[int]] = field(default_factory=dict)
    """By field, the dice that the line throws if all goes well."""
    cost: str = ""
    odds: Odds | None = None
    result: str = ""
    """Only if no die is left to draw."""
    warnings: list[str] = field(default_factory=list)
    """Of what players would learn, and of a likely slip."""
    amendment: Amendment | None = None
    is_decided: bool = False


def preview(form: CommandForm, scope: Scope, narrator: Narrator) -> Preview:
    """Try a form's command without recording it, and return its line, dice, cost and odds."""
    found = Preview()
    try:
        line = form.line()
        found.line = join(line)
        command = commands_in(strict_reading(line), scope)[0]
        found.amendment = command if isinstance(command, Amendment) else None
        if not issubclass(form.command, Amendment):
            _try_as_far_as_it_goes(found, form, narrator)
    except Refused as refusal:
        found.refusal = form.reworded(refusal)
    return found


def _try_as_far_as_it_goes(found: Preview, form: CommandForm, narrator: Narrator) -> None:
    """Try the form's line, leaving out any dice that are not all entered yet.

    Dice are tapped in one at a time.
    """
    unfinished: tuple[str, ...] = ()
    while True:
        try:
            return _try(found, form.own_line(unfinished), form.scope, narrator)
        except Refused as refusal:
            slot = str(refusal.facts.get("option", "")).replace("-", "_")
            if refusal.rule != "dice.count" or slot in unfinished:
                raise
            found.refusal = found.refusal or refusal
            unfinished = (*unfinished, slot)


def _try(found: Preview, line: Sequence[str], scope: Scope, narrator: Narrator) -> None:
    command = commands_in(strict_reading(line), scope)[0]
    draft = decide_on_trial(command, scope)
    entry = _unwritten(command, draft)
    found.is_decided = True
    for rolled in entry.all(Rolled):
        dice = found.dice.setdefault(rolled.slot.replace("-", "_"), [])
        dice += [rolled.sides] * len(rolled.faces)
    narrator = Narrator(narrator.view, narrator.words, _arrivals(entry))
    found.cost, found.odds = narrator.moves(entry.all(Spent)), odds_of(entry, narrator)
    is_certain = all(rolled.origin != "drawn" for rolled in entry.all(Rolled))
    if narrator.view.players:
        # They know too little of anyone else for the odds or the result to be true.
        others = entry.subjects()
        found.odds = found.odds if len(others - {scope.state.table.id}) == 1 else None
        return
    words = narrator.words
    if not is_secret(draft, scope.history):
        found.warnings = list(_giveaways(entry, command, scope, narrator))
    found.warnings += (
        words("web.form.key-doubted", name=each.name, near=respelt(each.near, "key", words))
        for each in entry.all(KeyDoubted)
    )
    found.warnings += filter(None, [_bare_die(entry, words)])
    if is_certain and (found.dice or command.game != "table" or command.verb in _TOLD):
        found.result = narrator.story_and_moves(entry)


def drawn_die_warning(line: str, scope: Scope, words: Words) -> str:
    """Return a warning if a line would draw its die, though it has a number that could be one."""
    try:
        command = commands_in(strict_reading(line), scope)[0]
        if isinstance(command, Amendment):
            return ""
        return _bare_die(_unwritten(command, decide_on_trial(command, scope)), words)
    except Refused:
        return ""


def _bare_die(entry: Entry, words: Words) -> str:
    number = possible_die(entry)
    return "" if number is None else words("guess.drawn", number=number)


def _giveaways(entry: Entry, command: Command, scope: Scope, narrator: Narrator) -> Iterator[str]:
    view, words = narrator.view, narrator.words
    if names := secret_names(texts_of(command), scope.state, view):
        yield words("web.form.secret-name", names=names)
    if command.why and any(new.npc for new in entry.all(Introduced)):
        yield words("web.form.public-why")
    if unknown := sorted(filter(view.is_unrevealed, subjects_shown(entry))):
        yield words("web.form.unrevealed", names=list(map(narrator.name, unknown)))


def _unwritten(command: Command, draft: Draft) -> Entry:
    header = Entered(at="", verb=command.verb, game=command.game, rules={}, session=0, size=0)
    return Entry(draft.number, header, command, tuple(draft.events), tuple(draft.audiences), False)


def _arrivals(entry: Entry) -> dict[int, Card]:
    return {
        new.subject: Card(new.kind, new.name, new.system, new.npc) for new in entry.all(Introduced)
    }
