"""Builds a PC's page of the book as data: its sheet, charts, longest odds and setbacks."""

import re

from ledger.model.state import Subject
from projections.exports.pdf.careers import Careers, Place, Setback
from projections.exports.pdf.charts import charts_data
from projections.language.blocks import Object
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.spelling import value_spelling
from projections.language.teller import teller_named
from projections.reports.cast import conditions, sheet_groups


def character_data(who: Subject, careers: Careers, narrator: Narrator) -> Object:
    """Return the page of a PC, as the book's last chapter leaves it."""
    career, view, words = careers.of[who.id], narrator.view, narrator.words
    about = conditions(who, narrator)
    if player := who.sheet.get("player"):
        about.insert(0, words("book.character.player", name=str(player)))
    if who.card.retired:
        about.append(words("book.character.retired"))
    odds = []
    if career.longest_odds:
        chance, place = career.longest_odds
        odds.append(_passage(words.percent(float(chance)), place, words))
    return {
        "name": narrator.name(who.id),
        "secret": not view.players and view.is_unrevealed(who.id),
        "about": about,
        "sheet": _sheet(who, words),
        "charts": charts_data(who, careers, narrator),
        "odds": odds,
        "setbacks": [_setback(each, who, words) for each in career.setbacks],
    }


def _sheet(who: Subject, words: Words) -> list[Object]:
    """Return the rows of a sheet, each with a label and pairs of a name and a value.

    The game's own keys have a row each, and the rest are grouped by family, such as themes.
    """
    system, grouped = who.card.system, who.copy()
    grouped.sheet = {key: value for key, value in who.sheet.items() if key != "player"}
    rows: list[Object] = []
    for key in sorted(who.sheet):
        if words.has(label := f"tale-{system}.sheet.{key}"):
            text = value_spelling(key, grouped.sheet.pop(key), system, words)
            rows.append({"label": words(label), "values": [("", text)]})
    for family, pairs in sheet_groups(grouped, words).items():
        label = family[:1].upper() + family[1:] or words("book.character.scores")
        rows.append({"label": label, "values": [(name, _spaced(text)) for name, text in pairs]})
    return rows


def _spaced(value: str) -> str:
    """Return a value as it is printed. `Bagarre+2,Charisme-1` is typed without spaces."""
    if " " in value:
        return value
    return re.sub(r"-(?=\d)", "−", re.sub(r"(?<=[^\W\d])(?=[-+]\d)", "\xa0", value)).replace(
        ",", ", "
    )


def _setback(setback: Setback, who: Subject, words: Words) -> Object:
    end = ""
    if setback.ended:
        is_debt = setback.kind in teller_named(who.card.system).owed
        end = words(f"book.character.{'repaid' if is_debt else 'until'}", entry=setback.ended.entry)
    return _passage(words(f"book.setback.{setback.kind}"), setback.began, words, end)


def _passage(label: str, place: Place, words: Words, end: str = "") -> Object:
    session = words("page.replay.session", number=place.session) if place.session else ""
    return {
        "kind": "action",
        "label": label,
        "entry": place.entry,
        "text": place.text,
        "figures": list(filter(None, [session, end])),
        "starred": False,
        "secret": place.secret,
    }
