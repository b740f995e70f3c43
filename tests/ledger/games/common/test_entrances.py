"""`enter`, `reveal` and `hide` of several entries, and the initiative of someone unknown."""

import pytest

PREPARED = (
    "character add Iris drama=3",
    "character add Rat --npc --count 2 life=7431 --secret",
    "character add Ulric --npc --known-as Monk --secret",
    "character add Nina drama=4 Force=2 --secret",
    "spend Nina drama 1 --secret",
    "session start",
)


def known(shell):
    return shell("status --json --players").json["characters"]


def test_players_learn_of_them_at_their_entrance_and_no_sooner(shell):
    shell.campaign("drama", *PREPARED)
    before = shell("log --players").out
    assert "Rat 1, Rat 2, Ulric and Nina enter" in shell("enter Rat Monk Nina Iris").out
    assert list(known(shell)) == ["Iris", "Nina", "Rat 1", "Rat 2", "Monk"]
    assert (known(shell)["Nina"]["pools"]["drama"], known(shell)["Nina"]["sheet"]["Force"]) == (
        3,
        2,
    )
    assert shell("log --players --until 8").out == before
    assert "Rat 1, Rat 2, Monk and Nina appear." in shell("export md --players").out
    for form in ("md", "html", "jsonl", "csv"):
        text = shell(f"export {form} --players").out
        assert "Ulric" not in text and ":7431" not in text and " 7431" not in text
    assert shell("audit --json").json["findings"] == []
    shell("character unmask Monk")
    assert "Ulric" in known(shell)


@pytest.mark.parametrize("back", ["undo", "hide 9"])
def test_an_entrance_can_be_taken_back_and_made_again(shell, back):
    shell.campaign("drama", *PREPARED, "enter Rat", back)
    assert list(known(shell)) == ["Iris"]
    shell('enter "Rat 2"')
    assert list(known(shell)) == ["Iris", "Rat 2"]
    assert shell('enter "Rat 2" --json', code=1).json["refused"] == "secret.already"
    assert shell("audit --json").json["ok"]


def test_an_entrance_in_an_aside_shows_nothing(shell):
    shell.campaign("drama", *PREPARED, "scene start --aside", "enter Rat", "scene end")
    assert list(known(shell)) == ["Iris"]


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("free", "initiative Ana Lurker --roll d20 --dice 8,{}"),
        ("drama", "initiative Ana Lurker --dice 5,{}"),
        ("orpheus", "initiative Ana Lurker --dice 5,{}"),
    ],
)
def test_someone_unknown_leaves_no_trace_in_the_order(shell, tmp_path, system, line):
    seen = []
    for face in (1, 10):
        shell.campaign(system, "character add Ana", "character add Lurker --npc --secret")
        shell(line.format(face))
        assert "order-set" not in shell("export jsonl --players").out
        told = [shell(f"{report} --players").out for report in ("log", "status", "dice")]
        seen.append([*told, shell("explain 4 --players").out.partition("\n\n")[2]])
        shell("enter Lurker")
        assert shell("log --players --until 4").out == told[0]
        assert len(shell("status --players --json").json["order"]) == 2
        (tmp_path / "game.greffier").unlink()
    assert seen[0] == seen[1] and "(hidden)" not in repr(seen) and "Initiative: Ana." in seen[0][0]


def test_reveal_and_hide_take_several_entries_and_runs_which_one_undo_takes_back(shell):
    shell.campaign("drama", "note a --secret", "note b", "note c --secret", "note d --secret")

    def notes():
        return [e["entry"] for e in shell("log --players --json").json_lines if e["verb"] == "note"]

    shell("reveal 2..4")
    assert notes() == [2, 3, 4]
    shell("hide 2 3,4")
    assert notes() == []
    shell("undo")
    assert notes() == [2, 3, 4]
    for line, rule in (("reveal 2..4", "secret.already"), ("reveal 5..99", "entry.unknown")):
        assert shell(f"{line} --json", code=1).json["refused"] == rule


@pytest.mark.parametrize(
    ("system", "sheet", "line", "meant"),
    [
        ("drama", "drama=3", "Ana -1 drama", "spend Ana drama 1"),
        ("drama", "drama=3", "Ana drama +2 --why ferry", "gain Ana drama 2 --why ferry"),
        ("drama", "life=20", "Ana +8 dégâts", "hurt Ana 8"),
        ("orpheus", "vitalite=5", "Ana lethal +2", "hurt Ana 2 --lethal"),
        ("orpheus", "rancoeur=5", "Ana −2 rancœur", "lose Ana rancœur 2"),
    ],
)
def test_a_name_and_a_signed_number_do_what_a_cards_buttons_do(shell, system, sheet, line, meant):
    shell.campaign(system, f"character add Ana {sheet}")
    assert f"Understood as: {meant}" in shell(line).out
