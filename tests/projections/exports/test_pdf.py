import io
import sys
from pathlib import Path

import pytest

from ledger import Refused
from ledger.engine.registry import GAMES
from projections.exports.pdf.book import book_of
from projections.exports.pdf.typography import polished
from projections.language.catalogue import Words
from projections.language.teller import teller_named
from tests.projections.exports.books import Book
from tests.projections.exports.samples import AWKWARD, MENDED, awkward_table, exported, request_for
from tests.support import ask, record_example

PLAYED = (
    "character add Zoé ardeur=3 theme:Ruse=2 player=Anaïs",
    "character add Golem --npc ardeur=4",
    "session start Quais --date 2026-03-14",
    "scene start Brume",
    'note "A bell rings."',  # 6
    'note "Nobody answers."',
    "star 6",
    'summary "They reach the river."',
    "session start Beffroi --date 2026-03-21",  # 10
    'lose Zoé ardeur 4 --why "the stairs"',
    'dispute open 11 "too harsh" --by Anaïs',
    'dispute settle 11 stands --why "it was high"',
    "scene start Dawn",
    'note "The bell is silent."',  # 15
)


@pytest.fixture(autouse=True)
def only_typsts_own_fonts(monkeypatch):
    monkeypatch.setattr("projections.exports.typeset.engine.SYSTEM_FONTS", False)


def book(table, players=True, **how):
    return Book(exported("pdf", table, players=players, **how))


def data(table, players=True, **how):
    return book_of(request_for(table, "pdf", players=players, **how))


def moments(chapter):
    return [moment for scene in chapter["scenes"] for moment in scene["moments"]]


def test_the_parts_of_the_book_are_in_its_outline_and_its_contents(given):
    read = book(given("ardeur", *PLAYED))
    assert read.outline == [
        (0, "Session 1 · Quais", 3),
        (1, "Brume", 3),
        (0, "Session 2 · Beffroi", 4),
        (1, "Dawn", 4),
        (0, "The characters", 5),
        (1, "Zoé", 5),
        (0, "The disputes", 6),
        (0, "The receipt", 7),
    ]
    assert "14 March 2026 – 21 March 2026" in read.pages[0]
    assert "Session 2 · Beffroi" in read.pages[1]
    assert [page[-1] for page in read.pages[1:]] == list("234567")


def test_each_part_says_what_the_record_does(given):
    read = book(table := given("ardeur", *PLAYED))
    for bookmark, texts in {
        "Session 1 · Quais": ("14 March 2026", "They reach the river.", "A bell rings.", "Zoé 3"),
        "Session 2 · Beffroi": ("the stairs", "11 Zoé ardeur 3 → 0"),
        "Zoé": ("Played by Anaïs", "Themes Ruse 2", "Hors-jeu", "until #14"),
        "The disputes": ("“too harsh”", "the claim of Anaïs is dismissed", "it was high"),
    }.items():
        assert [text for text in texts if text not in read.page_of(bookmark)] == []
    assert str(table.campaign.history().receipt()) in read.raw_pages[-1].split()


def test_the_french_book_is_french(given):
    read = book(given("ardeur", *PLAYED), lang="fr")
    assert read.pdf.root_object["/Lang"] == "fr"
    assert "Table des matières" in read.pages[1]
    assert "14 mars 2026" in read.page_of("Séance 1 · Quais")


@pytest.mark.parametrize(
    ("lang", "printed"),
    [("fr", "«\xa0L’eau\xa0!\xa0» à 10:30\xa0; 'x'"), ("en", "« L’eau ! » à 10:30 ; 'x'")],
)
def test_french_punctuation_never_starts_a_line(lang, printed):
    assert polished({"a": ["« L'eau ! » à 10:30 ; 'x'"]}, lang) == {"a": [printed]}


def test_a_brief_book_keeps_the_summaries_and_the_highlights(given):
    first, second = data(given("ardeur", *PLAYED), brief=True)["chapters"]
    assert first["summary"] == "They reach the river."
    kept = [(m["entry"], m["starred"]) for m in (*moments(first), *moments(second))]
    assert kept == [(6, True), (11, False)]


def test_a_volume_has_only_its_own_sessions_setbacks_and_disputes(given):
    table = given("ardeur", *PLAYED)
    first, second = data(table, session=1), data(table, session=2)
    assert [chapter["title"] for chapter in second["chapters"]] == ["Beffroi"]
    assert [len(each["disputes"]) for each in (first, second)] == [0, 1]
    assert [len(each["characters"][0]["setbacks"]) for each in (first, second)] == [0, 1]
    assert first["characters"][0]["charts"]["steady"] == [("ardeur", "3")]


def test_each_verdict_on_an_entry_is_kept_and_so_is_an_open_dispute(given):
    again = ("dispute open 11 again", "dispute settle 11 overturned", "dispute open 11 more")
    cases = data(given("ardeur", *PLAYED, *again))["disputes"]
    assert [(case["rows"][0].text, case["outcome"][:16]) for case in cases] == [
        ("“too harsh”", "The entry stands"),
        ("“again”", "The claim is uph"),
        ("“more”", "No verdict yet."),
    ]


def test_a_chart_follows_the_story_and_not_the_record(given):
    [line] = data(given("ardeur", *MENDED))["characters"][0]["charts"]["lines"]
    assert [balance for _, balance in line["points"]] == [5, 2, 3, 3]
    assert (line["low"], line["high"], line["closing"]) == (0, 5, "3")


def test_an_amendment_takes_a_setback_off_the_page(given):
    table = given("ardeur", *PLAYED, 'amend 11 "lose Zoé ardeur 1" --accept')
    assert data(table)["characters"][0]["setbacks"] == []


def test_a_death_and_a_debt_are_on_the_page_with_their_ends(tmp_path):
    alex, noor = data(record_example("drama", tmp_path))["characters"]
    assert [each["label"] for each in alex["setbacks"]] == ["Death", "Debt"]
    assert [each["figures"][1].split()[0] for each in alex["setbacks"]] == ["until", "repaid"]
    assert noor["setbacks"] == []


def test_the_longest_odds_are_those_of_the_least_likely_success(given):
    rolls = (("Ana", 7, "6,6"), ("Ana", 11, "5,6"), ("Ana", 3, "1,1"), ("Bo", 3, "6,6"))
    lines = (f"roll {who} 2d6 --vs {target} --dice {dice}" for who, target, dice in rolls)
    ana, bo = data(given("free", "character add Ana", "character add Bo", *lines))["characters"]
    assert [(odds["label"], odds["entry"]) for odds in ana["odds"]] == [("8.3%", 5)]
    assert bo["odds"] == []


def test_a_pc_who_retires_keeps_a_page_in_the_volumes_that_it_was_in(given):
    table = given("ardeur", *PLAYED, "character retire Zoé", "session start")
    assert "Has left the campaign" in data(table)["characters"][0]["about"]
    assert data(table, session=3)["characters"] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_setback_has_a_label(game):
    teller = teller_named(game)
    keys = [f"book.setback.{kind}" for kind in (*teller.grave, *teller.owed)]
    assert [key for key in keys if not Words("en").has(key)] == []


def test_a_sheet_has_labels_and_no_stored_key(given):
    page = book(given("orpheus", "character add Kate vitalite-max=10 Force=2")).page_of("Kate")
    assert "Maximum Vitalité 10" in page and "Force 2" in page
    assert "-max" not in page and "score:" not in page


@pytest.mark.parametrize(
    ("lines", "titles"),
    [
        ((), []),
        (("character add Zoé", "note Rain"), ["The story"]),
        (("character add Zoé", "session start"), ["Session 1"]),
        (("note Rain", "session start"), ["Before the first session", "Session 1"]),
    ],
)
def test_what_precedes_the_first_session_is_a_chapter_only_if_it_has_play(given, lines, titles):
    listed = [title for depth, title, _ in book(given("ardeur", *lines)).outline if not depth]
    assert [title for title in listed if title != "The characters"] == [*titles, "The receipt"]


def test_users_text_is_never_read_as_markup(given):
    table, code = awkward_table(given), '#panic("x") $a^2$ *b* @c <d> // e'
    table.play(["note", code], ["session", "start", code], ["summary", code])
    read = book(table)
    printed = read.text.replace(" ", "")
    assert [text for text in AWKWARD[:-1] if text.replace(" ", "") not in printed] == []
    assert read.page_of(f"Session 1 · {code}").count(code) == 2


def test_a_word_too_long_for_a_line_is_broken_and_none_of_it_is_lost(given):
    name = "W" * 100
    read = book(given("ardeur", f"character add {name}", f"session start {name}", f"note {name}"))
    lines = [line for page in read.raw_pages for line in page.splitlines()]
    assert max(line.count("W") for line in lines) < 50
    assert read.pages[2].count("W") == 300  # the title, the note and the closing balances


def test_the_characters_that_no_font_has_are_reported_and_the_book_is_written(given):
    def written(text):
        export, out = request_for(given("ardeur", f'note "{text}"'), "pdf"), io.BytesIO()
        return export.write(out), Book(out.getvalue()).text

    [warning], text = written("Œuf → 界 Ж 🐉 界")
    assert "place: 界 (U+754C) and 🐉 (U+1F409). Install" in warning
    assert "Œuf" in text
    assert written("Œuf → Ж")[0] == []
    assert "and 10 more" in written("".join(map(chr, range(0x4E00, 0x4E1E))))[0][0]


SECRETS = (
    *("session start Plot --secret", "summary Treason --secret", "scene start Cellar --aside"),
    *("note Poison", "scene start Hall", "note Feast", "dispute open 6 Unfair --secret"),
    *("character add Mole --secret", "note Shown --secret", "reveal 24", "hide 7"),
)


def test_the_gms_book_says_on_each_page_that_it_holds_secrets(given):
    table = given("ardeur", *PLAYED, *SECRETS)
    notice, words = (
        "this book holds secrets",
        ("Plot", "Treason", "Cellar", "Poison", "Unfair", "Mole"),
    )
    mine, theirs = book(table, players=False), "\n".join(book(table).everything())
    assert all(notice in page for page in mine.pages)
    assert [word for word in words if word not in mine.text] == []
    assert [word for word in (notice, *words) if word in theirs] == []
    assert "Poison 19 secret" in mine.text


def test_the_gms_book_marks_what_is_secret_today_and_nothing_else(given):
    mine = data(given("ardeur", *PLAYED, *SECRETS), players=False)
    chapters = mine["chapters"]
    assert [(c["secret"], c["secret-summary"]) for c in chapters[::2]] == [
        (False,) * 2,
        (True,) * 2,
    ]
    assert [scene["secret"] for scene in chapters[2]["scenes"]] == [True, False]
    assert [m["entry"] for c in chapters for m in moments(c) if m["secret"]] == [7, 19, 23]
    assert [case["secret"] for case in mine["disputes"]] == [False, True]
    assert [pc["secret"] for pc in mine["characters"]] == [False, True]


def test_from_the_shell_it_is_the_players_and_warnings_go_to_standard_error(shell):
    shell("init game.greffier --system ardeur")
    shell("note Poison --secret")
    shell("note 界")
    said = shell("export pdf -o theirs.pdf").err
    assert "U+754C" in said and "secrets" not in said
    assert "leave out --gm" in shell("export pdf --gm --story -o mine.pdf").err
    texts = [Book(Path(name).read_bytes()).text for name in ("theirs.pdf", "mine.pdf")]
    assert ["Poison" in text for text in texts] == [False, True]
    assert "Leave out --record" in shell("export pdf --record -o no.pdf", code=2).err


def test_without_typst_it_is_refused(given, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(Refused, match=r"export\.typst"):
        ask(given("ardeur").campaign).export("pdf").write(io.BytesIO())
