import pytest

from ledger.engine.fields import aliases
from ledger.engine.registry import RULE_SETS, commands_of
from ledger.model import limits
from ledger.notation.forms import form_of
from ledger.notation.parser import parse, verbs_of
from ledger.notation.tokens import split

ZOE = "character add Zoé ardeur=5 theme:Combat=3 trait:Vive=1"


@pytest.fixture
def table(given):
    return given("ardeur", ZOE)


def meaning(table, line):
    return parse(line, table.campaign.scope()).model_dump(exclude={"line"})


@pytest.mark.parametrize(
    "line",
    [
        "AGIR zoe Vive --Difficulté 4 --mod -1 --dés 5,2",
        "Act Zoe\u0301 Vive –vs 4 —mod −1 −dice 5;2",
        "ardeur act --vs=4 Z --mod=–1 Vive --dice 5, 2",
        'greffier act "Zoé" Vive \u2011\u2011vs 4 --mod -1 --dice "5 2"',
    ],
)
def test_one_command_has_many_spellings(table, line):
    assert meaning(table, line) == meaning(table, "act Zoé Vive --vs 4 --mod -1 --dice 5,2")


def test_a_date_needs_no_quotes(table):
    read = meaning(table, "session start --date samedi 14 mars 2026 La crue")
    assert (read["date"], read["title"]) == ("2026-03-14", "La crue")


@pytest.mark.parametrize("text", ["--secret", "—Déjà ?", "--été", "--"])
@pytest.mark.parametrize("form", [str, split])
def test_a_quoted_word_is_never_an_option(table, text, form):
    assert meaning(table, form(f'note "{text}"'))["text"] == text


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("spned Zoé ardeur 1", "usage.command"),
        ("spend Zoé ardeur", "usage.missing"),
        ("spend Zoé ardeur 1 2", "usage.extra"),
        ("spend Zoé ardeur 1,5", "usage.number"),
        ("spend Zoé ardeur 1 --wyh x", "usage.option"),
        ("spend Zoé ardeur 1 --why", "usage.value"),
        ("spend Zoé ardeur 1 --why --secret", "usage.value"),
        ("spend Zoé ardeur 1 --secret=no", "usage.value"),
        ("spend Zoé ardeur 1 --why a --pourquoi b", "usage.twice"),
    ],
)
def test_each_slip_in_the_notation_has_its_own_refusal(table, line, rule):
    assert table.refusal(line) == rule


@pytest.mark.parametrize(
    ("rule", "line", "most"),
    [
        ("limit.line", lambda size: "note ".ljust(size, "x"), limits.LINE_LENGTH),
        ("limit.name", lambda size: f"character add {'n' * size}", limits.NAME_LENGTH),
        ("limit.amount", lambda size: f"gain Zoé ardeur {size}", limits.AMOUNT),
        ("limit.dice", lambda size: f"orpheus roll Kate {size}", limits.DICE),
    ],
)
def test_a_limit_is_the_last_size_accepted(table, rule, line, most):
    table.play("character add Kate --system orpheus", line(most))
    assert table.refusal(line(most + 1)) == rule


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_no_two_commands_or_options_share_a_spelling(rule_set):
    for command in commands_of(rule_set):
        for verb in (command.verb, *aliases(command.french)):
            assert verbs_of(rule_set)[verb] is command
        form = form_of(command)
        assert all(form.by_name[name] is o for o in form.options for name in o.names)
