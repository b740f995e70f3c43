"""Counts the faces of every die that stands, once each: by die, by who threw it, and by origin."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.history.reader import Watch, unwatched
from ledger.model import limits
from ledger.model.events import Origin
from ledger.model.names import find, plain
from projections.games.common.imported_rolls import imported_rolls, speaker_of
from projections.language.blocks import Block, Line, Object, Section, Table, Tone
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.reports.fairness import Band, Sample
from projections.reports.rolls import standing_throws

ORIGINS: tuple[Origin, ...] = ("typed", "drawn", "imported")


class Source(NamedTuple):
    """An imported roll has a `speaker`, and a `character` too once a command has used it."""

    sides: int
    origin: Origin
    character: str = ""
    speaker: str = ""


@dataclass
class Tally:
    """One kind of die."""

    all: Sample
    by_who: dict[str, Sample] = field(default_factory=dict)
    by_origin: dict[str, Sample] = field(default_factory=dict)

    def add(self, who: str, origin: Origin, faces: Counter[int]) -> None:
        self.all.faces += faces
        self.by_who.setdefault(who, Sample(self.all.sides)).faces += faces
        self.by_origin.setdefault(origin, Sample(self.all.sides)).faces += faces


class Census(NamedTuple):
    name: str | None
    """The character or the speaker asked for, as first spelt."""
    tallies: list[Tally]
    """The most thrown die first."""


def census(
    narrator: Narrator,
    name: str | None = None,
    *,
    sides: int | None = None,
    origin: str | None = None,
    watch: Watch = unwatched,
) -> Census:
    counted: dict[Source, Counter[int]] = defaultdict(Counter)
    for source, faces in _throws(narrator, watch):
        seen = counted[source]
        for face in faces:
            seen[face] += 1
    # A speaker who has a character's name is that character.
    cast = [card.name for card in narrator.view.cards.values() if card.kind == "character"]
    names = [*cast, *(each for source in counted for each in (source.character, source.speaker))]
    spelt = {plain(each): each for each in reversed(names)}
    if name is not None:
        name = find(name, {each: each for each in sorted(spelt.values()) if each}, "thrower")
    tallies: dict[int, Tally] = {}
    for source, seen in counted.items():
        owners = spelt[plain(source.character)], spelt[plain(source.speaker)]
        wanted = sides in (None, source.sides) and origin in (None, source.origin)
        if wanted and name in (None, *owners):
            tally = tallies.setdefault(source.sides, Tally(Sample(source.sides)))
            tally.add(owners[0] or owners[1], source.origin, seen)
    return Census(name, sorted(tallies.values(), key=lambda t: (-t.all.count, t.all.sides)))


def _throws(narrator: Narrator, watch: Watch) -> Iterator[tuple[Source, Sequence[int]]]:
    """An imported roll is counted from its import, whether or not a command then used it."""
    uses: dict[int, list[tuple[Source, tuple[int, ...]]]] = defaultdict(list)
    for done, (entry, rolled) in enumerate(standing_throws(narrator.view)):
        if not done % 2000:
            watch(entry)
        source = Source(rolled.sides, rolled.origin, narrator.name(rolled.subject))
        if rolled.source is None:
            yield source, rolled.faces
        else:
            uses[rolled.source].append((source, rolled.faces))
    for each in imported_rolls(narrator.view):
        taken = 0
        for source, faces in uses.pop(each.number, ()):
            taken += len(faces)
            yield source._replace(speaker=each.roll.speaker), faces
        for sides, face in each.roll.dice[taken:]:
            yield Source(sides, "imported", speaker=each.roll.speaker), (face,)
    for shares in uses.values():  # their import was voided, or is not for this reader
        yield from shares


_BAR = 36
_MOST_NAMED = 12
_TONES: Mapping[str, Tone] = {"ordinary": "good", "odd": "warning", "suspect": "bad"}


def dice_page(census: Census, words: Words) -> Iterator[Block]:
    if not census.tallies:
        yield Line(words("rolls.dice.none"))
        return
    total = sum(tally.all.count for tally in census.tallies)
    key = "rolls.dice.title" if census.name is None else "rolls.dice.title_of"
    yield Line(words(key, count=total, name=census.name), "title")
    first, *others = census.tallies
    charted = [first, *(tally for tally in others if _fills_a_chart(tally.all))]
    for tally in charted:
        yield Section("die", _heading(tally.all, words), list(_die(tally, words)))
    if rest := [tally.all for tally in others if not _fills_a_chart(tally.all)]:
        yield Section("rest", words("rolls.dice.rest"), [_rest(rest, words)])
    if first.all.sides > 1 or len(charted) > 1:
        yield from (Line(), Line(words("rolls.dice.legend"), "quiet"))


def _fills_a_chart(sample: Sample) -> bool:
    return sample.sides > 1 and sample.count >= len(sample.bands())


def _heading(sample: Sample, words: Words) -> str:
    means = {"mean": _decimal(sample.mean, words), "fair": _decimal(sample.fair_mean, words)}
    return words("rolls.dice.heading", sides=sample.sides, count=sample.count, **means)


def _die(tally: Tally, words: Words) -> Iterator[Line | Table]:
    if tally.all.sides == 1:
        yield from _verdict(tally.all, words)
        return
    yield _chart(tally.all.bands(), words)
    yield from _verdict(tally.all, words)
    yield from (Line(), _shares(tally, words))


def _shares(tally: Tally, words: Words) -> Table:
    ranked = sorted(tally.by_who.items(), key=lambda pair: (-pair[1].count, pair[0]))
    rows = [_share(speaker_of(who, words), sample, words) for who, sample in ranked[:_MOST_NAMED]]
    if unnamed := ranked[_MOST_NAMED:]:
        rest = Sample(tally.all.sides)
        for _, sample in unnamed:
            rest.faces += sample.faces
        rows.append(_share(words("rolls.dice.others", count=len(unnamed)), rest, words))
    rows.append((words("rolls.dice.by_origin"), "", "", ""))
    rows += [
        _share(words(f"rolls.origin.{origin}"), tally.by_origin[origin], words)
        for origin in ORIGINS
        if origin in tally.by_origin
    ]
    return Table(rows, words("rolls.dice.shares").split("|"), right=(1, 2))


def _chart(bands: list[Band], words: Words) -> Table:
    scale = _BAR / max(max(band.seen, band.expected) for band in bands)
    rows = []
    for band in bands:
        first, last = band.faces[0], band.faces[-1]
        bar, mark = "█" * round(band.seen * scale), round(band.expected * scale)
        drawn = f"{bar[:mark]:<{mark}}|{bar[mark:]}"
        faces = f"{first}-{last}" if last > first else str(first)
        rows.append((faces, str(band.seen), _decimal(band.expected, words), drawn))
    return Table(rows, words("rolls.dice.chart").split("|"), right=(0, 1, 2))


def _verdict(sample: Sample, words: Words) -> Iterator[Line]:
    verdict, test = sample.verdict(), sample.test()
    key = f"rolls.verdict.{verdict}"
    if test is None:
        yield Line(words(key, needed=sample.needed, count=sample.count))
        return
    yield Line(words(key, chance=_chance(test.p, words)), _TONES[verdict])
    statistic = _decimal(test.statistic, words)
    yield Line(words("rolls.dice.test", statistic=statistic, freedom=test.freedom), "quiet")


def _chance(p: float, words: Words) -> str:
    if p < 0.001:
        return words("rolls.dice.under", chance=words.percent(0.001))
    return words.percent(p)


def _share(label: str, sample: Sample, words: Words) -> tuple[str, ...]:
    verdict = words(f"rolls.brief.{sample.verdict()}")
    return f"  {label}", str(sample.count), _decimal(sample.mean, words), verdict


def _rest(samples: list[Sample], words: Words) -> Table:
    rows = []
    for sample in sorted(samples, key=lambda sample: sample.sides):
        counts = sorted(sample.faces.items())
        faces = ", ".join(f"{face} ×{times}" if times > 1 else str(face) for face, times in counts)
        rows.append((f"d{sample.sides}", str(sample.count), faces))
    return Table(rows, words("rolls.dice.rest_head").split("|"), right=(0, 1))


def _decimal(number: float, words: Words) -> str:
    return f"{number:.1f}".replace(".", words("word.decimal"))


def dice_object(census: Census) -> Object:
    return {
        f"d{tally.all.sides}": _sample_object(tally.all)
        | {
            "by_character": {who: _sample_object(s) for who, s in sorted(tally.by_who.items())},
            "by_origin": {key: _sample_object(s) for key, s in sorted(tally.by_origin.items())},
        }
        for tally in sorted(census.tallies, key=lambda tally: tally.all.sides)
    }


def _sample_object(sample: Sample) -> Object:
    faces = range(1, sample.sides + 1) if sample.sides <= limits.SIDES else sorted(sample.faces)
    test = sample.test()
    return {
        "count": sample.count,
        "faces": {str(face): sample.faces[face] for face in faces},
        "mean": sample.mean,
        "verdict": sample.verdict(),
        "chi_squared": test.statistic if test else None,
        "freedom": test.freedom if test else None,
        "p": test.p if test else None,
    }
