import ast
from string import Formatter

import pytest

from projections.language.catalogue import Words, scoped, section
from tests.support import ROOT

SECTIONS = sorted({path.stem for path in (ROOT / "projections").rglob("*.toml")})


def fields_in(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


@pytest.mark.parametrize("name", SECTIONS)
def test_both_languages_have_the_same_keys_with_the_same_facts(name):
    english, french = section("en", name), section("fr", name)
    assert english.keys() == french.keys()
    assert [key for key in english if fields_in(english[key]) != fields_in(french[key])] == []


def refusals_in_source():
    """Each (rule, case) that the source spells out in full."""
    for path in (
        path for top in ("ledger", "projections", "cli") for path in (ROOT / top).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
            if name in ("Refused", "BadUsage", "forbid") and isinstance(node.args[0], ast.Constant):
                case = node.args[1] if node.args[1:] else ast.Constant("")
                for option in (case.body, case.orelse) if isinstance(case, ast.IfExp) else (case,):
                    if isinstance(option, ast.Constant):
                        yield node.args[0].value, option.value


def test_every_refusal_has_its_wording():
    keys = {
        scoped("refused", rule) + (f"_{case}" if case else "")
        for rule, case in refusals_in_source()
    }
    assert len(keys) > 100
    assert [key for key in keys if not Words("en").has(key)] == []


@pytest.mark.parametrize(
    ("lang", "owed", "said"), [("en", 0, "0 points"), ("fr", 0, "0 point,"), ("fr", 2, "2 points")]
)
def test_each_language_has_its_own_plural(lang, owed, said):
    assert said in Words(lang)("drama.debts.owes", name="Alex", owed=owed, since=3)


@pytest.mark.parametrize(
    ("name", "said"), [("Inès", "d’Inès"), ("Élise", "d’Élise"), ("Zoé", "de Zoé")]
)
def test_french_elides_before_a_vowel(name, said):
    assert said in Words("fr")("event.reconciled", subject=name)


@pytest.mark.parametrize(
    ("name", "of", "to"),
    [
        ("le garde", "du garde", "au garde"),
        ("les rats", "des rats", "aux rats"),
        ("Le Goff", "de Le Goff", "à Le Goff"),
        ("Yves", "d’Yves", "à Yves"),
        ("Yann", "de Yann", "à Yann"),
    ],
)
def test_french_contracts_an_article_that_is_not_part_of_a_name(name, of, to):
    assert of in Words("fr")("event.reconciled", subject=name)
    assert to in Words("fr")("drama.event.point-used_fury-denied", subject=name)


@pytest.mark.parametrize(
    ("chance", "said"), [(0, "0%"), (1e-6, "0.1%"), (0.99999, "99.9%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, said):
    assert Words("en").percent(chance) == said


def test_braces_in_a_name_are_only_text():
    assert "{name.x}" in Words("en")("event.retired", subject="{name.x}")
