"""`dice`: how often each face came up, as a bar chart, and whether the dice look fair."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.model import limits
from ledger.model.dice import die_name
from projections.games.common.imported_rolls import speaker_of
from projections.language.blocks import Block, Line, Object, Section, Table, Tone
from projections.language.catalogue import Words
from projections.reports.census import ORIGINS, Census, Tally
from projections.reports.fairness import Band, Sample

_BAR = 36
_MOST_NAMED = 12
_TONES: Mapping[str, Tone] = {"ordinary": "good", "odd": "warning", "suspect": "bad"}


class DiceCounts(NamedTuple):
    """The report of how often each face of each die came up, with a test of fairness."""

    words: Words
    census: Census

    def blocks(self) -> Iterator[Block]:
        words, census = self
        if not census.tallies:
            yield Line(words("rolls.dice.none"))
            return
        total = sum(tally.all.count for tally in census.tallies)
        key = "rolls.dice.title" if census.name is None else "rolls.dice.title_of"
        yield Line(words(key, count=total, name=census.name), "title")
        first, *others = census.tallies
        charted = [first, *(tally for tally in others if _fills_a_chart(tally.all))]
        for tally in charted:
            yield Section("die", heading_of(tally.all, words), list(_die(tally, words)))
        if rest := [tally.all for tally in others if not _fills_a_chart(tally.all)]:
            yield Section("rest", words("rolls.dice.rest"), [_rest(rest, words)])
        if first.all.sides != 1 or len(charted) > 1:
            yield from (Line(), Line(words("rolls.dice.legend"), "quiet"))

    def data(self) -> Object:
        return {
            die_name(tally.all.sides): _sample_object(tally.all)
            | {
                "by_character": {who: _sample_object(s) for who, s in sorted(tally.by_who.items())},
                "by_origin": {key: _sample_object(s) for key, s in sorted(tally.by_origin.items())},
            }
            for tally in sorted(self.census.tallies, key=lambda tally: tally.all.sides)
        }


def _fills_a_chart(sample: Sample) -> bool:
    return sample.sides != 1 and sample.count >= len(sample.bands())


def heading_of(sample: Sample, words: Words) -> str:
    """Return the kind of die, how many were thrown, and their average beside a fair die's."""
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
    if (test := sample.test()) is None:
        yield Line(verdict_in_words(sample, words))
        return
    yield Line(verdict_in_words(sample, words), _TONES[sample.verdict()])
    statistic = _decimal(test.statistic, words)
    yield Line(words("rolls.dice.test", statistic=statistic, freedom=test.freedom), "quiet")


def verdict_in_words(sample: Sample, words: Words) -> str:
    """Return the sentence that says how fair these dice look, or that it is too soon to tell."""
    key = f"rolls.verdict.{sample.verdict()}"
    if test := sample.test():
        return words(key, chance=_chance(test.p, words))
    return words(key, needed=sample.needed, count=sample.count)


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
        rows.append((die_name(sample.sides), str(sample.count), faces))
    return Table(rows, words("rolls.dice.rest_head").split("|"), right=(0, 1))


def _decimal(number: float, words: Words) -> str:
    return f"{number:.1f}".replace(".", words("word.decimal"))


def _sample_object(sample: Sample) -> Object:
    faces = sample.possible if sample.sides <= limits.SIDES else sorted(sample.faces)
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
