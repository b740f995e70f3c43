"""Every rule of every game has a test, a line in the docs, and wording in both languages."""

import ast
import re

import pytest

from ledger.engine.registry import GAMES, game_named
from projections.language.catalogue import LANGUAGES, section
from tests.docs.rules_pages import PAGES, SOURCES, current_page, rule_ids, wording_of
from tests.support import ROOT

pytestmark = pytest.mark.parametrize("game", GAMES)


def nodes_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def rules_of(game):
    """Those of the catalogues, and those that the source names."""
    named = {
        node.value
        for node in nodes_in(f"ledger/games/{game}")
        if isinstance(node, ast.Constant)
        and re.fullmatch(rf"{game}\.[a-z-]*[a-z]", str(node.value))
    }
    # The origins of terms, and the points that an outcome can hinge on, are spelt like rules.
    keys = [key.split(".") for key in section("en", game)]
    others = {f"{game}.{key[2]}" for key in keys if key[1] in ("term", "hinge")}
    return (named - others) | {rule for lang in LANGUAGES for rule in rule_ids(game, lang)}


def page_of(game):
    return (PAGES / f"{game}.md").read_text("utf-8")


@pytest.mark.quick_cases(1)
def test_each_rule_has_a_test_and_each_tag_names_a_rule(game):
    tagged = {
        argument.value
        for node in nodes_in("tests/ledger/games")
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
        for argument in node.args
    }
    assert {rule for rule in tagged if rule.startswith(f"{game}.")} == rules_of(game)


def test_each_rule_has_a_name_and_the_same_sources_in_both_languages(game):
    for rule in rules_of(game):
        english, french = (wording_of(rule, lang).keys() for lang in LANGUAGES)
        assert english == french, rule
        assert {"name"} < english <= {"name", *SOURCES}, rule


def test_each_rule_has_a_line_in_a_page_that_is_current(game):
    page = page_of(game)
    assert [rule for rule in rules_of(game) if f"| `{rule}`" not in page] == []
    assert page == current_page(game), "run: make docs"


def test_the_page_names_every_command_key_pool_status_and_house_rule(game):
    rules = game_named(game)
    words = [command.verb for command in rules.commands] + [key.name for key in rules.keys]
    words += [*rules.pools, *rules.statuses, *(rule.key for rule in rules.house_rules)]
    assert [word for word in words if f"`{word}" not in page_of(game)] == []
