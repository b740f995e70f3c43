"""Builds a PC's page of the book as data: its sheet, charts, longest odds and setbacks."""

from ledger.model.own_pools import is_table_pool
from ledger.model.state import State, Subject
from projections.exports.pdf.careers import Careers, Place, Setback
from projections.exports.pdf.charts import charts_data
from projections.language.blocks import Object
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.teller import teller_named
from projections.reports.cast import conditions
from projections.reports.sheet_sections import sheet_sections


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
        "sheet": _sheet(who, careers.closing, words),
        "charts": charts_data([who], careers, narrator),
        "odds": odds,
        "setbacks": [_setback(each, who, words) for each in career.setbacks],
    }


def table_data(careers: Careers, narrator: Narrator) -> list[Object]:
    """Return the page that charts the pools of the table, in a list that is empty without any."""
    view, subjects = narrator.view, careers.closing.subjects.values()
    pools = [each for each in subjects if is_table_pool(each.card)]
    pools = [pool for pool in pools if not pool.card.retired or pool.id in careers.of]
    page: Object = {
        "name": narrator.words("book.character.table"),
        "secret": not view.players and any(view.is_unrevealed(pool.id) for pool in pools),
        "charts": charts_data(pools, careers, narrator),
        **{part: [] for part in ("about", "sheet", "odds", "setbacks")},
    }
    return [page] if pools else []


def _sheet(who: Subject, state: State, words: Words) -> list[Object]:
    """Return the sections of a sheet, each with a title and pairs of a label and a value."""
    shown = who.copy()
    shown.sheet = {key: value for key, value in who.sheet.items() if key != "player"}
    return [
        {"label": title, "values": [(item.label, item.text) for item in items]}
        for title, items in sheet_sections(shown, state, words, "maximums")
    ]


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
