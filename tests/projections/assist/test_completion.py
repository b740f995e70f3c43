import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pexpect
import pytest

from cli.terminal.directory import LISTED, LISTINGS
from ledger import Campaign
from ledger.engine.registry import RULE_SETS, commands_of
from ledger.notation.tokens import split_unfinished
from projections.assist.completion import offers
from projections.assist.vocabulary import Vocabulary
from projections.language.catalogue import LANGUAGES, Words
from tests.support import GREFFIER, ROOT

TABLE = (
    "character add Zoé ardeur=4 theme:Combat=3 tool:Épée=2 weakness:Vertige=2",
    'character add "Golem de fer" --npc ardeur=3 theme:Force=2 weakness:Lent=1',
    "character add Alex --system drama Dextérité=3 Acrobatie=2",
    "character add Kate --system orpheus souillure:Griffes=Bagarre+2",
    'character add "L\'Ombre $HOME" --npc',
    'context add "Brume épaisse" Zoé',
)


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    path = tmp_path_factory.mktemp("completion") / "game.greffier"
    with Campaign.create(path, "ardeur") as campaign:
        campaign.record(TABLE)
    return path


@pytest.fixture
def complete(place):
    with Campaign.open(place) as campaign:
        yield lambda line, lang="en": offered(campaign, line, lang)


def offered(campaign, line, lang="en", active=()):
    before, typed, _ = split_unfinished(line)
    vocabulary = Vocabulary(Words(lang), campaign.scope(), active, LISTED)
    return [offer.text for offer in offers(before, typed, vocabulary, prompting=True)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("spe", ["spend"]),
        ("sess", ["session", "sessions"]),
        ("session ", ["start", "end"]),
        ("dispute s", ["settle", "show"]),
        ("qu", ["quit"]),
        ("siph", []),
        ("orpheus siph", ["siphon"]),
        ("greffier help scene e", ["end"]),
        ("spend zo", ["Zoé"]),
        ('spend "golem d', ["Golem de fer"]),
        ("spend fer", ["Golem de fer"]),
        ("spend Alex d", ["drama", "debt", "damage"]),
        ("spend Nobody ", []),
        ("register Zoé a", ["ardeur"]),
        ("act Zoé Combat EP", ["Épée"]),
        ("act --vs 3 Zoé br", ["Brume épaisse"]),
        ("act Zoé l", []),
        ("act Zoé --against Golem l", ["Lent"]),
        ("act Zoé --flaw ", ["Vertige"]),
        ("act Zoé –ag", ["--against"]),
        ("act Zoé --against=g", ["--against=Golem de fer"]),
        ("act Zoé --vs 3 --v", []),
        ("act Zoé --mod -1", []),
        ("take ", ["drain", "context", "boost", "nothing"]),
        ("take boost b", ["Brume épaisse"]),
        ("context add Nuit m", ["MJ"]),
        ("character add Léa th", ["theme:"]),
        ("character add Léa --system orpheus vol", ["volonte=", "volonte-max="]),
        ("character set Zoé theme:c", ["theme:Combat="]),
        ("drama attack Kate 1 --against Alex --defence Dex+a", ["Dex+Acrobatie"]),
        ("orpheus tap Kate 1 --name ", ["Griffes"]),
        ("orpheus siphon Kate Zoé --for vitalite,vo", ["vitalite,volonte"]),
        ("gain Kate volonte 1 --for t", ["triumph"]),
        ("episode end --award a", ["Alex="]),
        ("rule d", ["die", "defence-floor"]),
        ("rule succ", ["success-from"]),
        ("insert 3 spe", ["spend"]),
        ("amend 3 spend Zoé ar", ["ardeur"]),
        ("correct 2 Zoé --set ", ["hors-jeu"]),
        ("dispute show ", list("7654321")),
        ("log --who k", ["Kate"]),
        ("export h", ["html"]),
    ],
)
def test_each_place_on_a_line_offers_what_may_stand_there(complete, line, expected):
    assert complete(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("dép", ["depenser"]),
        ("séance ", ["debut", "fin"]),
        ("perso aj", ["ajouter"]),
        ("agir Zoé --cont", ["--contre"]),
        ("prendre r", ["renforcer", "rien"]),
        ("depenser Alex de", ["dette", "degats"]),
        ("journal --d", ["--derniers"]),
        ("spe", ["spend"]),
        ("act Zoé --ag", ["--against"]),
    ],
)
def test_the_readers_language_comes_first_and_the_other_still_works(complete, line, expected):
    assert complete(line, "fr") == expected


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_offers_its_options(complete, lang):
    writing = [f"{c.game} {c.verb}" for rule_set in RULE_SETS for c in commands_of(rule_set)]
    for command in writing:
        assert "--secret" in complete(f"{command.removeprefix('table ')} --", lang)
    for name, listing in LISTINGS.items():
        options = [p for p in listing.load().params if p.param_type_name == "option"]
        assert len(complete(f"{name} --", lang)) == len(options)


def test_a_reaction_offers_its_one_actor_and_the_initiators_weakness(given):
    campaign = given("ardeur", *TABLE[:2], "act Zoé Combat --against Golem").campaign
    assert offered(campaign, "react ") == ["Golem de fer"]
    assert offered(campaign, "react Golem ")[:2] == ["Force", "Vertige"]


def test_whoever_was_last_named_is_offered_first(given):
    campaign = given("ardeur", *TABLE[:3], "character retire Alex").campaign
    assert offered(campaign, "spend ", active=[3]) == ["Golem de fer", "Zoé"]


def test_a_path_is_completed_a_folder_at_a_time(complete, shell):
    Path("notes").mkdir()
    Path("notes/séance 1.txt").touch()
    assert complete("record no") == ["notes/"]
    assert complete("record notes/se") == ["notes/séance 1.txt"]


@pytest.fixture
def environment(place, tmp_path):
    """One in which `greffier` is this checkout's."""
    program = tmp_path / "greffier"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(GREFFIER)} "$@"\n')
    program.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    return os.environ | {"PATH": path, "PYTHONPATH": str(ROOT), "GREFFIER_FILE": str(place)}


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("shell_name", "line", "word", "expected"),
    [
        ("zsh", "spend fer", "2", "plain\nGolem de fer\n_"),
        ("fish", "--lang fr agir zo", "zo", "plain,Zoé"),
        ("bash", "record no", "2", "file,no"),
        ("bash", "-f no", "2", "file,no"),
        ("bash", "--lang = f", "3", "plain,fr"),
        ("bash", "-f gone.greffier stat", "3", "plain,status"),
        ("bash", "--lang klingon stat", "3", ""),
    ],
)
def test_each_shell_is_answered_in_clicks_protocol(environment, shell_name, line, word, expected):
    asking = {"COMP_WORDS": f"greffier {line}", "COMP_CWORD": word}
    asking["_GREFFIER_COMPLETE"] = f"{shell_name}_complete"
    ran = subprocess.run("greffier", env=environment | asking, capture_output=True, text=True)
    assert (ran.stdout.strip(), ran.stderr) == (expected, "")


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_bash_completes_a_name_and_it_stays_text(environment):
    bash = pexpect.spawn("bash --norc", env=environment, encoding="utf-8", timeout=60)
    try:
        bash.sendline('unset HISTFILE; eval "$(_GREFFIER_COMPLETE=bash_source greffier)"')
        bash.sendline("greffier status omb\t--json")
        bash.expect_exact('"characters": {"L\'Ombre $HOME": {')
    finally:
        bash.close(force=True)
