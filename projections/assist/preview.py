"""Dry-runs a form's command, to show its dice, cost and odds before anything is recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from ledger.engine.command import Command
from ledger.engine.deciding import decide_on_trial
from ledger.engine.draft import Draft
from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Scope
from ledger.engine.readers import readers_of
from ledger.games.common.amendments import Amendment
from ledger.games.common.entrances import Enter
from ledger.model.clock import OrderSet
from ledger.model.dealing import Dealer, Wanted
from ledger.model.dice import die_name
from ledger.model.events import Introduced, KeyDoubted, Rolled, Spent
from ledger.model.readers import EVERYONE, GM_ALONE, Readers, common_readers
from ledger.model.refusals import Refused
from ledger.model.state import ALIAS, Card, Subject
from ledger.notation.parser import commands_in
from ledger.notation.readings import strict_reading
from ledger.notation.tokens import join
from projections.assist.forms import CommandForm
from projections.assist.past_forms import PastForm
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.spelling import respelt
from projections.language.teller import Odds, possible_die, teller_named
from projections.reports.explain import odds_of
from projections.reports.giveaways import secret_names, subjects_shown, texts_of

_TOLD = ("character add", "character set", "pool add", "pool set", "pool retire", "pay")
"""The commands of any table whose result is previewed too."""
BRING_ON = "bring-on"
"""The field of the box that brings on the prepared characters whom a form names."""


@dataclass
class Preview:
    """What a form would record if it were sent now, or why it would be refused."""

    line: str = ""
    refusal: Refused | None = None
    dice: dict[str, list[int]] = field(default_factory=dict)
    """By field, the dice that the line throws if all goes well."""
    die_labels: dict[str, list[str]] = field(default_factory=dict)
    """By field, whose each of those dice is, and which it is."""
    handfuls: dict[str, list[int]] = field(default_factory=dict)
    """By field, those dice with each counted once, however often it is thrown again."""
    open_ended: set[str] = field(default_factory=set)
    """The fields in which a face may call for more dice."""
    cost: str = ""
    odds: Odds | None = None
    result: str = ""
    """Only if no die is left to draw."""
    warnings: list[str] = field(default_factory=list)
    """Of what players would learn, and of a likely slip."""
    prepared: list[Subject] = field(default_factory=list)
    """The characters that it names in public, and that players do not know yet."""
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
    unfinished: dict[str, Sequence[Wanted]] = {}
    while True:
        try:
            return _try(found, form, unfinished, narrator)
        except Refused as refusal:
            slot = str(refusal.facts.get("option", "")).replace("-", "_")
            if refusal.rule != "dice.count" or slot in unfinished:
                raise
            found.refusal = found.refusal or refusal
            unfinished[slot] = cast("Sequence[Wanted]", refusal.facts.get("wanted", ()))


def _try(
    found: Preview,
    form: CommandForm,
    unfinished: Mapping[str, Sequence[Wanted]],
    narrator: Narrator,
) -> None:
    """Try the form's line without its `unfinished` fields, each of which has the dice it needs."""
    trials = _trials(form.own_line(tuple(unfinished)), form.scope)
    entries = [trial.entry for trial in trials]
    first, arrivals = entries[0], {k: c for each in entries for k, c in _arrivals(each).items()}
    narrator, words = Narrator(narrator.view, narrator.words, arrivals), narrator.words
    found.is_decided = True
    for option, dealer in trials[0].dealers.items():
        slot = option.replace("-", "_")
        # A trial's own faces are the highest, which would call for dice that nobody needs yet.
        known = dealer.opening if dealer.throw.origin == "drawn" else dealer.served
        wanted = unfinished.get(slot) or known
        found.dice[slot] = [die.sides for die in wanted]
        found.handfuls[slot] = [die.sides for die in wanted if not die.is_extra]
        found.die_labels[slot] = [_die_label(die, narrator) for die in wanted]
        found.open_ended |= {slot} if dealer.is_open_ended else set()
    found.cost = narrator.moves(spent for entry in entries for spent in entry.all(Spent))
    found.odds = odds_of(first, narrator)
    found.warnings += teller_named(form.command.game).cautions(first, narrator)
    if narrator.view.players:
        # They know too little of anyone else for the odds or the result to be true.
        others = first.subjects()
        found.odds = found.odds if len(others - {form.scope.state.table.id}) == 1 else None
        if any(_lacks_faces(form.value(slot), dice) for slot, dice in unfinished.items()):
            found.warnings.append(words("play.dice.missing"))
        return
    readers = trials[0].readers
    if readers:
        names = [narrator.name(key) for key in sorted(readers)]
        found.warnings.append(words("whisper.preview", names=names))
    read = [trial.entry for trial in trials if trial.readers != GM_ALONE]
    _warn_of_giveaways(found, read, readers, form, narrator)
    found.warnings += (
        words("web.form.key-doubted", name=each.name, near=respelt(each.near, "key", words))
        for each in first.all(KeyDoubted)
    )
    found.warnings += filter(None, [_bare_die(first, words)])
    is_certain = all(rolled.origin != "drawn" for each in entries for rolled in each.all(Rolled))
    if is_certain and (found.dice or form.command.game != "table" or form.command.verb in _TOLD):
        found.result = "\n".join(map(narrator.story_and_moves, entries))


def _lacks_faces(typed: str, dice: Sequence[Wanted]) -> bool:
    return len(typed.replace(",", " ").split()) < len(dice)


class _Trial(NamedTuple):
    entry: Entry
    readers: Readers
    dealers: Mapping[str, Dealer]


def _trials(line: Sequence[str], scope: Scope) -> list[_Trial]:
    """Return the entry that a line makes, and who may read it. A group has one each."""
    commands, trials = commands_in(strict_reading(line), scope), []
    if len(commands) > 1:
        scope = scope._replace(state=scope.state.copy())
    for number, command in enumerate(commands, scope.history.last + 1):
        draft = decide_on_trial(command, scope, number)
        entry = _unwritten(command, draft)
        trials.append(_Trial(entry, readers_of(draft, scope.history), draft.dealers))
        if len(commands) > 1:
            scope.state.fold(draft.events)
    return trials


def _die_label(die: Wanted, narrator: Narrator) -> str:
    """Return whose a die is, and which it is if the game tells them apart."""
    name, words = narrator.name(die.subject), narrator.words
    game, _, rule = die.rule.partition(".")
    keys = (f"label-{game}.die.{key}" for key in (f"{rule}-{die.place}", rule))
    said = [words(key) for key in keys if words.has(key)][:1]
    if die.is_extra:
        said.append(words("play.dice.again", sides=die.sides))
    elif die.throws_again:
        said.append(die_name(die.sides))
    return ", ".join([name, *said])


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


def _warn_of_giveaways(
    found: Preview, public: Sequence[Entry], readers: Readers, form: CommandForm, narrator: Narrator
) -> None:
    """Add what these entries would tell their `readers`, and whom the form could bring on."""
    view, words, state = narrator.view, narrator.words, form.scope.state
    if not public or form.command is Enter:
        return

    def is_unknown(key: int) -> bool:
        knowing = form.scope.history.who_knows(key) if view.is_unrevealed(key) else EVERYONE
        return common_readers(readers, knowing) != readers

    texts = [text for entry in public if entry.command for text in texts_of(entry.command)]
    named = [who for name in secret_names(texts, state, view) if (who := state.named(name))]
    named = [who for who in named if who.has(ALIAS) or is_unknown(who.id)]
    shown = {key for entry in public for key in subjects_shown(entry)}
    unknown = [state.subjects[key] for key in sorted(filter(is_unknown, shown))]
    if not isinstance(form, PastForm):
        known = {who.id: who for who in (*unknown, *named) if who.card.kind == "character"}
        found.prepared = [who for key, who in known.items() if is_unknown(key)]
    entering = {who.id for who in found.prepared if form.value(BRING_ON)}
    if names := [who.name for who in named if who.id not in entering or who.has(ALIAS)]:
        found.warnings.append(words("web.form.secret-name", names=names))
    first = public[0]
    if first.command and first.command.why and any(new.npc for new in first.all(Introduced)):
        found.warnings.append(words("web.form.public-why"))
    if names := [who.name for who in unknown if who.id not in entering]:
        key = "play.prepared.no-order" if first.all(OrderSet) else "web.form.unrevealed"
        found.warnings.append(words(key, names=names, count=len(names)))


def _unwritten(command: Command, draft: Draft) -> Entry:
    header = Entered(at="", verb=command.verb, game=command.game, rules={}, session=0, size=0)
    return Entry(draft.number, header, command, tuple(draft.events), tuple(draft.audiences), False)


def _arrivals(entry: Entry) -> dict[int, Card]:
    return {new.subject: new.card for new in entry.all(Introduced)}
