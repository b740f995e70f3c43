"""Lines as they are typed at a table. Each is compared with the strict line that it means."""

import pytest

from ledger import Refused
from ledger.campaign import Campaign
from ledger.notation.understanding import understand
from projections.language.catalogue import Words
from projections.language.refusals import describe

CASTS = {
    "ardeur": (
        "character add Aliénor ardeur=4 theme:Cour=3",
        'character add "Frère Bastien" ardeur=5 theme:Bagarre=1 "tool:Bâton ferré=1"',
        "character add Brigand --npc --count 2 ardeur=1",
    ),
    "drama": (
        "character add Théo drama=3 Intelligence=4 Occultisme=2 Volonté=3 Dextérité=2",
        "character add Chloé drama=1 Conduite=3 Dextérité=1 Acrobatie=2",
        "character add Goule --npc Griffes=2",
        "combat start",
        "hurt Théo 9",
    ),
    "orpheus": (
        'character add Lise vitalite=5 volonte=2 Perception=2 Conscience=1 "Arme à '
        'Feu=2" Dextérité=2',
        "character add Ombre --npc vitalite=5",
    ),
}
MEANT = {
    "ardeur": {
        "agir Aliénor Cour contre Bastien": 'act Aliénor Cour --against "Frère Bastien"',
        "agir Aliénor Cour contre Frère Bastien": 'act Aliénor Cour --against "Frère Bastien"',
        "Aliénor agir Cour vs 5": "act Aliénor Cour --vs 5",
        "agir Aliénor Cour diff=5 secret": "act Aliénor Cour --vs 5 --secret",
        "act Frère Bastien Bagarre + Bâton ferré vs 2": 'act Bastien Bagarre "Bâton ferré" --vs 2',
        "act Aliénor Cour against brigand1": 'act Aliénor Cour --against "Brigand 1"',
        "act Aliénor Cour against Brigand 2": 'act Aliénor Cour --against "Brigand 2"',
        "agir Aliénor Cour pourquoi elle passe par la cour contre Bastien": (
            'act Aliénor Cour --why "elle passe par la cour" --against Bastien'
        ),
        "gain Brigand 1 2": 'gain "Brigand 1" ardeur 2',
        "gagner Aliénor 1": "gain Aliénor ardeur 1",
        "gagner Aliénor 2 ardeur": "gain Aliénor ardeur 2",
        "perdre Aliénor 2 points d'ardeur": "lose Aliénor ardeur 2",
        "gagner Aliénor 1 --pourquoi belle réplique secret": (
            'gain Aliénor ardeur 1 --why "belle réplique" --secret'
        ),
        "depenser Aliénor 9 tel que joué": "spend Aliénor ardeur 9 --as-played",
        "gain Aliénor, Bastien 1": "gain Aliénor,Bastien ardeur 1",
        "gagner Aliénor et Bastien 1": "gain Aliénor,Bastien ardeur 1",
        'scène "La salle commune"': 'scene start "La salle commune"',
        "scène Le passage secret": 'scene start "Le passage secret"',
        "séance La crue --date 03/10/2026": 'session start "La crue" --date 2026-10-03',
        "Aliénor gagne 2 points d'ardeur": "gain Aliénor ardeur 2",
        "Frère Bastien perd 1": "lose Bastien ardeur 1",
        "tous gagnent 1": "gain all ardeur 1",
        "Brigand 2 agit contre 5": 'act "Brigand 2" --vs 5',
        "Bastien spends 1": "spend Bastien ardeur 1",
        "perso ajouter Garde x3 pnj ardeur=1": "character add Garde --count 3 --npc ardeur=1",
        "perso ajouter 3 Garde pnj ardeur=1": "character add Garde --count 3 --npc ardeur=1",
        "perso ajouter Rôdeur pnj ardeur=1": "character add Rôdeur --npc ardeur=1",
        "perso modifier Aliénor Cour +1": "character set Aliénor Cour+=1",
        "gagner Aliénor 1 par Bastien": "gain Aliénor ardeur 1 --by Bastien",
        "fin de scène": "scene end",
        "end session": "session end",
        "ajouter personnage Sœur Anne ardeur = 3 pnj": 'character add "Sœur Anne" ardeur=3 --npc',
        "character rename Aliénor Dame Aliénor": 'character rename Aliénor "Dame Aliénor"',
        "character retire Aliénor Bastien": "character retire Aliénor,Bastien",
        "- spend Aliénor ardeur 1   # for the bribe": "spend Aliénor ardeur 1",
        "2. gain Aliénor 1 # for the song": "gain Aliénor ardeur 1",
        '> The gate opens -- "slowly': ["note", 'The gate opens -- "slowly'],
        "> The priest lies --secret": 'note "The priest lies" --secret',
    },
    "drama": {
        "jet Théo Intelligence + Occultisme --des 5": "roll Théo Intelligence Occultisme --dice 5",
        "jet Théo int+occ des 5": "roll Théo int occ --dice 5",
        "jet Théo int + occ + 2": "roll Théo int occ --mod 2",
        "jet Théo Volonté x2": "roll Théo Volonté Volonté",
        "jet Théo Volonté*2 héroïque": "roll Théo Volonté Volonté --heroic",
        "jet Théo Dextérité conduite": "roll Théo Dextérité Conduite?",
        "jet Théo int occ difficulté très difficile": (
            "roll Théo int occ --difficulty tres-difficile"
        ),
        "attaquer Goule Griffes 2 contre Chloé dégâts 4 défense Dextérité + Acrobatie": (
            "attack Goule Griffes 2 --against Chloé --damage 4 --defence Dextérité+Acrobatie"
        ),
        "Théo attaque Goule Dex dégâts 4 dé 7": (
            "attack Théo Dex --against Goule --damage 4 --dice 7"
        ),
        "action héroïque Théo": "heroic Théo",
        "tour suivant": "round",
        "ca va Théo": "okay Théo",
        "blesser Théo de 5 points": "hurt Théo 5",
        "episode fin --recompense Chloé=1 Théo=2": "episode end --award Chloé=1 --award Théo=2",
        "episode end --award all=2": "episode end --award Théo=2 --award Chloé=2",
        "initiative tous Goule --dice 3 4 5": "initiative Théo Chloé Goule --dice 3,4,5",
        "litige trancher 3 accepté": "dispute settle 3 overturned",
    },
    "orpheus": {
        "roll Lise Perception Conscience --dice 9 7 2": (
            "roll Lise Perception Conscience --dice 9,7,2"
        ),
        "roll Lise Perception Conscience --dice [9, 7, 6]": (
            "roll Lise Perception Conscience --dice 9,7,6"
        ),
        "jet Lise Perception Conscience des [ 9 7 6 ] diff 7": (
            "roll Lise Perception Conscience --dice 9,7,6 --vs 7"
        ),
        "jet Lise Dextérité Arme à Feu": 'roll Lise Dextérité "Arme à Feu"',
        "attaquer Lise mains nues contre Ombre degats 2": (
            "attack Lise unarmed --against Ombre --damage 2"
        ),
        "règle points par niveau 8": "rule points-par-niveau 8",
        "repos Lise 8h": "rest Lise 8",
        "repos tous 8 heures": "rest Lise 8",
    },
}


def asked(commands):
    return [(type(each), each.model_dump(exclude={"line", "read_as"})) for each in commands]


@pytest.fixture(scope="module")
def scopes(tmp_path_factory):
    campaigns = {
        game: Campaign.create(tmp_path_factory.mktemp("cast") / "g.greffier", game)
        for game in CASTS
    }
    for game, campaign in campaigns.items():
        campaign.record(CASTS[game])
    yield {game: campaign.scope() for game, campaign in campaigns.items()}
    for campaign in campaigns.values():
        campaign.close()


@pytest.mark.parametrize(
    ("game", "typed"), [(game, typed) for game in MEANT for typed in MEANT[game]]
)
def test_a_line_is_read_as_it_is_meant(scopes, game, typed):
    strict = understand(MEANT[game][typed], scopes[game])
    assert not strict[0].read_as
    assert asked(understand(typed, scopes[game])) == asked(strict)


@pytest.mark.parametrize(
    ("game", "typed", "rule", "advice"),
    [
        ("ardeur", "gagne Aliénor 1", "usage.command", "gagner"),
        ("ardeur", "Ali gagne 1", "usage.command", "Ali"),
        ("ardeur", "gain Aliénor,Ali ardeur 1", "name.same", "Aliénor"),
        ("ardeur", "scène fni", "usage.command", "scene fin"),
        ("ardeur", "seance liste", "usage.command", "seance debut"),
        ("ardeur", "seance 2", "usage.command", "seance debut"),
        ("ardeur", "agir Aliénor Cour --contr Bastien", "usage.option", "--contre"),
        ("ardeur", "agir Aliénor Cour contre Bastein", "name.unknown", "Frère Bastien"),
        (
            "ardeur",
            "agir Aliénor Cour contre Troll",
            "name.unknown",
            "personnage ajouter Troll --pnj",
        ),
        ("ardeur", "agir Aliénor Cuor contre Bastien", "name.unknown", "Cour"),
        ("ardeur", "agir Aliénor Cour contre Brigand", "name.ambiguous", "Brigand 2"),
        ("ardeur", "personnage ajouter Anne Cour 3", "usage.pair", "NOM=VALEUR"),
        ("ardeur", "session start --date 03/10/2026", "usage.date", "2026-10-03"),
        ("ardeur", "personnage ajouter Anne ardeur", "usage.pair", "NOM=VALEUR"),
        ("ardeur", "amend 4 gain tous 1", "void.line", "invalider 4"),
        ("drama", "jet Théo Dextérité + Ocultisme", "name.unknown", "Occultisme"),
        ("orpheus", "roll Lise Perception Conscience --dice 9 7", "dice.count", "3 d10"),
    ],
)
def test_a_near_miss_is_still_refused_with_what_would_do(scopes, game, typed, rule, advice):
    with pytest.raises(Refused) as refused:
        understand(typed, scopes[game])
    assert refused.value.rule == rule
    assert advice in describe(refused.value, Words("fr"))


def test_a_line_that_fits_two_readings_takes_neither(given):
    table = given(
        "ardeur",
        "character add Al",
        'character add "Al Bo"',
        'character add "Bo Cy"',
        "character add Cy",
    )
    assert table.refusal("context add Fog Al Bo Cy x") == "name.unknown"
    table = given("orpheus", 'character add Al "Tir long=1" "long feu=2" Tir=1 Feu=1 "long arc=3"')
    assert table.refusal("roll Al Tir long feu") == "usage.readings"


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("roll Al --dice 7 3 2", 12),
        ("roll Al mod 2 --dice 1", 8),
        ("roll Al Arme Joueur --dice 1", 8),
    ],
)
def test_a_line_that_follows_the_notation_keeps_its_meaning(given, typed, outcome):
    table = given("drama", "character add Al Mode=5 Arme=3 Joueur=4")
    assert table.outcome(typed, "total") == outcome


def test_an_exchange_needs_neither_the_name_of_who_reacts_nor_take(given):
    table = given(
        "ardeur",
        *CASTS["ardeur"][:2],
        "agir Aliénor Cour contre Bastien",
        "reagir bagarre",
        "drainer",
    )
    assert table.pools("Frère Bastien", "ardeur") == 3


def test_a_line_that_the_rules_refuse_gets_their_refusal_and_no_other_reading(given):
    assert given("ardeur", CASTS["ardeur"][0]).refusal("depenser Aliénor 9") == "pool.short"


def test_the_answer_shows_what_was_understood_and_the_entry_keeps_what_was_typed(shell):
    shell.campaign("drama", *CASTS["drama"])
    said = shell("jet Théo Dextérité + conduite des 6").out
    assert (
        "Understood as: jet Théo Dextérité Conduite? --des 6" in said and "has no Conduite" in said
    )
    assert shell("explain --json").json["line"] == "jet Théo Dextérité + conduite des 6"
    assert shell("audit --json").json["ok"]


def test_a_line_in_the_past_is_forgiven_too(given):
    table = given("ardeur", CASTS["ardeur"][0], "note a", "insert 3 gagner Aliénor 2 points")
    assert table.pools("Aliénor", "ardeur") == 6


@pytest.mark.parametrize(("lang", "line"), [("fr", "session start"), ("en", "seance debut")])
def test_in_french_the_day_comes_first(shell, lang, line):
    shell.campaign("ardeur")
    shell(f"{line} --date 03/10/2026 --lang {lang}")
    assert shell("sessions --json").json["sessions"][0]["date"] == "2026-10-03"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("fiches", "fiche"), ("statsu", "etat"), ("personnage ajoute", "personnage ajouter")],
)
def test_a_suggestion_comes_in_the_readers_language(shell, typed, meant):
    shell.campaign("ardeur")
    assert f"dire {meant}" in shell(f"{typed} --lang fr", code=2).err


def test_a_duplicate_is_recorded_with_a_warning_in_the_shell_and_in_a_file(shell):
    shell.campaign("ardeur", *CASTS["ardeur"], "gain Aliénor ardeur 1")
    assert "same as #6" in shell("gagner Aliénor 1").out
    assert "same as #7" in shell("gain ali ardeur 1 --json").err
    assert "same as" not in shell("gain tous 1").out and "same as" in shell("gain tous 1").out
    assert shell("record -", stdin="note a\nnote a\nnote b").out.count("same as") == 1
