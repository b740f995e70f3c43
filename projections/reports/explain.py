"""`explain`: shows how one entry's result came about, with its arithmetic, odds and rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.registry import GAMES
from ledger.model.events import Hinged, PoolMoved, SheetChanged, Summed
from projections.games.common.movements import movement_reason
from projections.language.blocks import Block, Line, Object, Section, Table, Told
from projections.language.catalogue import Words, scoped
from projections.language.narrator import Narrator
from projections.language.sheet_wording import pair_text
from projections.language.teller import Odds, teller_named, teller_of
from projections.reports.entries import entry_object

SOURCES = ("text", "published", "departure", "ruling", "ledger")
"""Where a part of a rule comes from."""

_OF_THE_OUTCOME = ("earlier", "working", "odds", "balances", "hinges")

Part = Line | Table | Told


class Explanation(NamedTuple):
    """The report that explains one entry: its line, arithmetic, odds, balances and rules."""

    narrator: Narrator
    entry: Entry

    def blocks(self) -> list[Block]:
        narrator, entry = self
        return [narrator.tell(entry)._replace(notes=()), *explanation(entry, narrator)]

    def data(self) -> Object:
        narrator, entry = self
        odds = odds_of(entry, narrator)
        chance, bands = (odds.chance, odds.bands) if odds else (None, None)
        return entry_object(entry, narrator) | {
            "odds": None if chance is None else float(chance),
            "bands": {label: float(each) for label, each in bands.items()} if bands else None,
            "rules": rules_of([entry]),
        }


def explanation(entry: Entry, narrator: Narrator) -> list[Section]:
    """Return the sections that explain an entry, leaving out those that are empty."""
    narrator, earlier = narrator.as_of(entry), steps_before(entry, narrator)
    rules = rules_of([*earlier, entry])
    parts: dict[str, Sequence[Part]] = {
        "declared": list(_declared(entry, narrator)),
        "earlier": list(_earlier(earlier, entry, narrator)),
        "working": list(_working(entry, narrator)),
        "odds": list(_odds(entry, narrator)),
        "balances": list(_balances(entry, narrator)),
        "hinges": list(_hinges(entry, narrator)),
        "rules": [line for rule in rules for line in rule_lines(rule, narrator)],
        "later": [Line(note, "warning") for note in narrator.notes(entry)],
        "amended": list(amended_lines(entry, narrator)),
    }
    return [
        Section(kind, narrator.words(f"page.explain.{kind}"), blocks)
        for kind, blocks in parts.items()
        if blocks
    ]


def amended_explanation(entry: Entry, narrator: Narrator) -> list[Section]:
    """Return the sections that explain an entry after later corrections, if it has had any."""
    if not (amended := narrator.view.as_amended(entry)):
        return []
    return [
        Section("amended", amended_title(entry, narrator), [_sentence(amended, narrator)]),
        *(s for s in explanation(amended, narrator) if s.kind in _OF_THE_OUTCOME),
    ]


def amended_title(entry: Entry, narrator: Narrator) -> str:
    """Return the heading shown above the corrected version of an amended or inserted entry."""
    return narrator.words(f"page.explain.{'inserted' if entry.verb == 'insert' else 'amended'}")


def steps_before(entry: Entry, narrator: Narrator) -> list[Entry]:
    """Return the earlier entries that this one continues, such as the action that it reacts to."""
    numbers = [n for game in games_in(entry) for n in teller_named(game).follows(entry)]
    steps = (narrator.view.find_entry(n) for n in numbers if n < entry.number)
    return [step for step in steps if step]


def games_in(entry: Entry) -> list[str]:
    """Return the ids of the games whose events an entry holds."""
    named = {event.topic.partition(".")[0] for event in entry.events}
    return [game for game in GAMES if game in named]


def odds_of(entry: Entry, narrator: Narrator) -> Odds | None:
    """Return the chance that an entry's roll had of succeeding, in whichever game, or `None`."""
    found = (teller_named(game).odds(entry, narrator) for game in games_in(entry))
    return next(filter(None, found), None)


def rules_of(entries: Sequence[Entry]) -> list[str]:
    """Return the ids of the rules that these entries applied, in order and once each."""
    rules: list[str] = []
    for event in (event for entry in entries for event in entry.events):
        if rule := vars(event).get("rule"):
            rules.append(rule)
        rules += teller_of(event).rules_behind(event)
        if isinstance(event, Summed):
            known = teller_named(event.rule.partition(".")[0]).term_rules
            rules += [known[term.origin] for term in event.terms if term.origin in known]
    return list(dict.fromkeys(rules))


def rule_lines(rule: str, narrator: Narrator) -> Iterator[Line]:
    """Yield a rule's name, then each part of its text, labelled with where it comes from."""
    key = scoped("rule", rule)
    yield Line(f"{narrator.rule_name(rule)} ({rule})", on_screen=narrator.rule_name(rule))
    for source in SOURCES:
        if narrator.words.has(f"{key}.{source}"):
            label, text = narrator.words(f"page.source.{source}"), narrator.words(f"{key}.{source}")
            yield Line(narrator.words("word.labelled", label=label, text=text), "quiet", indent=2)


def _declared(entry: Entry, narrator: Narrator) -> Iterator[Part]:
    header, words = entry.header, narrator.words
    if entry.command and entry.command.line:
        yield Line(f"> {entry.command.line}")
    if header.size:
        when = {"date": words.date(header.at), "time": header.at[11:16]}
        recorded = words(
            "page.explain.recorded", by=narrator.recorder(entry), session=entry.session, **when
        )
        yield Line(recorded, "quiet")
    if system := narrator.system(entry.number):
        changes = [c for c in entry.all(SheetChanged) if c.subject == entry.number]
        pairs = [pair_text(c.key, c.after, system, words) for c in changes if c.after is not None]
        if pairs and narrator.view.cards[entry.number].kind == "character":
            yield Line(words("page.status.sheet", values=pairs))


def _earlier(steps: Sequence[Entry], entry: Entry, narrator: Narrator) -> Iterator[Part]:
    for place, step in enumerate(steps):
        # A sum that a later step announces again is worked out there, once.
        later = [summed for other in (*steps[place + 1 :], entry) for summed in other.all(Summed)]
        own = step._replace(events=tuple(event for event in step.events if event not in later))
        yield narrator.tell(step)
        for part in (*_working(own, narrator), *_odds(step, narrator)):
            yield part._replace(indent=part.indent + 4)


def _working(entry: Entry, narrator: Narrator) -> Iterator[Line | Table]:
    for event in entry.events:
        yield from teller_of(event).working(event, entry, narrator)


def _odds(entry: Entry, narrator: Narrator) -> Iterator[Line | Table]:
    if odds := odds_of(entry, narrator):
        words, name = narrator.words, narrator.name(odds.subject)
        if odds.goal:
            chance = "" if odds.chance is None else exactly(odds.chance, words)
            yield Line(words(f"page.odds.{odds.goal}", name=name, chance=chance))
        if odds.bands:
            yield Line(words("page.odds.bands"))
            rows = [(label, exactly(chance, words)) for label, chance in odds.bands.items()]
            yield Table(rows, indent=2)


def exactly(chance: Fraction, words: Words) -> str:
    """Return a probability as a percentage, followed by its exact fraction if that is short."""
    exact = f" ({chance})" if 1 < chance.denominator <= 10_000 else ""
    return words.percent(float(chance)) + exact


def _balances(entry: Entry, narrator: Narrator) -> Iterator[Part]:
    rows = [
        (
            f"{narrator.name(move.subject)} {narrator.pool(move.subject, move.pool)}",
            f"{move.before} → {move.after}" if move.change else str(move.after),
            f"{move.change:+}",
            movement_reason(move, narrator),
        )
        for move in entry.all(PoolMoved)
    ]
    if rows:
        yield Table(rows, right=(2,))


def amended_lines(entry: Entry, narrator: Narrator) -> Iterator[Line]:
    """Yield a line that describes an entry after later corrections, if it has had any."""
    if amended := narrator.view.as_amended(entry):
        yield _sentence(amended, narrator)


def _sentence(entry: Entry, narrator: Narrator) -> Line:
    told = narrator.tell(entry)
    return Line(f"{told.story}  {told.moves}".strip())


def _hinges(entry: Entry, narrator: Narrator) -> Iterator[Part]:
    for point in dict.fromkeys(hinged.point for hinged in entry.all(Hinged)):
        yield Line(narrator.words(scoped("hinge", point)), "warning")
