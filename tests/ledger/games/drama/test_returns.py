"""A return is priced by how long ago the death was."""

import pytest

pytestmark = pytest.mark.rule("drama.return")


@pytest.mark.parametrize(
    ("since", "when", "cost", "back"),
    [
        ([], "now", 10, True),
        (["session start"], "now", 10, True),
        (["episode end"], "now", 5, True),
        (["episode end"], "episode", 5, True),
        (["episode end"], "season", 1, False),
        (["episode end", "episode end"], "now", 5, True),
        (["season end"], "now", 1, True),
        (["season end"], "episode", 1, True),
        (["season end", "episode end"], "season", 1, True),
    ],
)
def test_the_price_falls_with_time(table, since, when, cost, back):
    table.play("episode end", "die Milo", *since, f"revive Milo {when}")
    assert table.pools("Milo", "drama") == 12 - cost
    assert ("dead" not in table.statuses("Milo")) == back


def test_a_second_death_starts_the_count_again(table):
    table.play("die Milo", "season end", "revive Milo now", "die Milo", "revive Milo now")
    assert table.pools("Milo", "drama") == 1


def test_the_price_follows_an_amendment(table):
    table.play("die Milo", "episode end", "revive Milo now")
    assert table.pools("Milo", "drama") == 7
    table.play("void 6 --accept")
    assert table.pools("Milo", "drama") == 2
