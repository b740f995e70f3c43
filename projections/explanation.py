"""Everything about one entry, so that a player who reads it has nothing left to ask."""

from collections.abc import Iterator, Sequence

from ledger.entries import Entry
from ledger.events import Gained, Hinged, Lost, PoolMoved, SheetChanged, Summed
from ledger.rules import GAMES
from projections.blocks import Line, Section, Table, Told
from projections.games import teller_named, teller_of
from projections.games.teller import Odds
from projections.sheets import sheet_pair
from projections.voice import Voice
from projections.wording import scoped

SOURCES = ("text", "published", "ruling", "ledger")
"""Where a part of a rule comes from."""

Part = Line | Table | Told


def explanation(entry: Entry, voice: Voice) -> list[Section]:
    earlier = steps_before(entry, voice)
    rules = rules_of([*earlier, entry])
    parts: dict[str, Sequence[Part]] = {
        "declared": list(_declared(entry, voice)),
        "earlier": list(_earlier(earlier, entry, voice)),
        "working": list(_working(entry, voice)),
        "odds": list(_odds(entry, voice)),
        "balances": list(_balances(entry, voice)),
        "hinges": list(_hinges(entry, voice)),
        "rules": [line for rule in rules for line in rule_lines(rule, voice)],
        "later": [Line(note, "warning") for note in voice.notes(entry)],
        "amended": list(_amended(entry, voice)),
    }
    return [
        Section(kind, voice.words(f"page.explain.{kind}"), blocks)
        for kind, blocks in parts.items()
        if blocks
    ]


def steps_before(entry: Entry, voice: Voice) -> list[Entry]:
    numbers = [n for game in games_in(entry) for n in teller_named(game).follows(entry)]
    steps = (voice.view.find_entry(n) for n in numbers if n < entry.number)
    return [step for step in steps if step]


def games_in(entry: Entry) -> list[str]:
    named = {event.topic.partition(".")[0] for event in entry.events}
    return [game for game in GAMES if game in named]


def odds_of(entry: Entry, voice: Voice) -> Odds | None:
    found = (teller_named(game).odds(entry, voice) for game in games_in(entry))
    return next(filter(None, found), None)


def rules_of(entries: Sequence[Entry]) -> list[str]:
    rules: list[str] = []
    for event in (event for entry in entries for event in entry.events):
        if rule := vars(event).get("rule"):
            rules.append(rule)
        rules += teller_of(event).rules_behind(event)
        if isinstance(event, Summed):
            known = teller_named(event.rule.partition(".")[0]).term_rules
            rules += [known[term.origin] for term in event.terms if term.origin in known]
    return list(dict.fromkeys(rules))


def rule_lines(rule: str, voice: Voice) -> Iterator[Line]:
    key = scoped("rule", rule)
    yield Line(f"{voice.rule_name(rule)} ({rule})")
    for source in SOURCES:
        if voice.words.has(f"{key}.{source}"):
            label, text = voice.words(f"page.source.{source}"), voice.words(f"{key}.{source}")
            yield Line(voice.words("word.labelled", label=label, text=text), "quiet", indent=2)


def movement_reason(move: PoolMoved, voice: Voice) -> str:
    exact = f"{scoped('reason', move.rule)}_{'up' if move.change > 0 else 'down'}"
    reason = voice.words(exact) if voice.words.has(exact) else voice.rule_name(move.rule)
    if move.other is not None:
        way = "from" if isinstance(move, Gained) else "to"
        reason = voice.words(f"page.movement.{way}", reason=reason, other=voice.name(move.other))
    if isinstance(move, Gained | Lost) and move.excess:
        way = "capped" if isinstance(move, Gained) else "floored"
        reason = voice.words(f"page.movement.{way}", reason=reason, excess=move.excess)
    return reason


def _declared(entry: Entry, voice: Voice) -> Iterator[Part]:
    header, words = entry.header, voice.words
    if entry.command and entry.command.line:
        yield Line(f"> {entry.command.line}")
    if header.size:
        when = {"date": words.date(header.at), "time": header.at[11:16]}
        recorded = words(
            "page.explain.recorded", by=voice.recorder(entry), session=entry.session, **when
        )
        yield Line(recorded, "quiet")
    if system := voice.system(entry.number):
        changes = [c for c in entry.all(SheetChanged) if c.subject == entry.number > 1]
        pairs = [sheet_pair(c.key, c.after, system, words) for c in changes if c.after is not None]
        if pairs and voice.view.cards[entry.number].kind == "character":
            yield Line(words("page.status.sheet", values=pairs))


def _earlier(steps: Sequence[Entry], entry: Entry, voice: Voice) -> Iterator[Part]:
    for place, step in enumerate(steps):
        # A sum that a later step announces again is worked out there, once.
        later = [summed for other in (*steps[place + 1 :], entry) for summed in other.all(Summed)]
        own = step._replace(events=tuple(event for event in step.events if event not in later))
        yield voice.tell(step)
        for part in (*_working(own, voice), *_odds(step, voice)):
            yield part._replace(indent=part.indent + 4)


def _working(entry: Entry, voice: Voice) -> Iterator[Line | Table]:
    for event in entry.events:
        yield from teller_of(event).working(event, entry, voice)


def _odds(entry: Entry, voice: Voice) -> Iterator[Line]:
    if odds := odds_of(entry, voice):
        chance = odds.chance
        exact = f" ({chance})" if 1 < chance.denominator <= 10_000 else ""
        percent = voice.words.percent(float(chance)) + exact
        yield Line(
            voice.words(f"page.odds.{odds.goal}", name=voice.name(odds.subject), chance=percent)
        )


def _balances(entry: Entry, voice: Voice) -> Iterator[Part]:
    rows = [
        (
            f"{voice.name(move.subject)} {voice.pool(move.subject, move.pool)}",
            f"{move.before} → {move.after}",
            f"{move.change:+}",
            movement_reason(move, voice),
        )
        for move in entry.all(PoolMoved)
    ]
    if rows:
        yield Table(rows, right=(2,))


def _amended(entry: Entry, voice: Voice) -> Iterator[Part]:
    if amended := voice.view.as_amended(entry):
        told = voice.tell(amended)
        yield Line(f"{told.story}  {told.moves}".strip())


def _hinges(entry: Entry, voice: Voice) -> Iterator[Part]:
    for point in dict.fromkeys(hinged.point for hinged in entry.all(Hinged)):
        yield Line(voice.words(scoped("hinge", point)), "warning")
