"""Any text that is given as a formula gets a result, or a refusal in words."""

from collections import Counter
from random import Random

import pytest

from ledger import Refused
from ledger.model.dice import Drawn
from projections import api
from projections.language.catalogue import LANGUAGES
from tests.support import ask, seeds

PIECES = (
    *"+-*/(){},[]!%?.=²٣é−×\\ ",
    *("d", "d6", "d6!", "2d8", "4dF", "d%", "100d100", "0", "1", "2", "999999", "9" * 30, "r1"),
    *("kh1", "k", "dl2", "cs>=5", "t", "Force", "Nil", "Sang-froid", "hp", "max(", "min(", ".."),
)
VALUES = ("d6", "2d4!", "3d6r1dl1", "4dF", "d%", "0d6", "0", "7", "1000", "Force", "Nil", "hp")
SHAPES = (
    "A+B",
    "A-B",
    "A*B",
    "A/B",
    "(A)",
    "-A",
    "max(A,B)",
    "{A,B,A}kl2",
    "(A)d6",
    "d(A)",
    "A[x]",
)
PLACES = (
    ["roll", "Ana", None, "--vs", "7"],
    ["roll", "Ana", "d20", "--under", None],
    ["gain", "Ana", "hp", None],
    ["move", "set", "Try", None],
    ["move", "set", "Try", "--no-dice", None],
    ["move", "set", "Try", "--band", "..{}=low"],
    ["move", "set", "Try", "--then", "success=hp-{}"],
)


def any_text(chance, depth=3):
    """A formula, which is often spoilt."""
    if not depth or chance.random() < 0.3:
        return chance.choice(VALUES if chance.random() < 0.9 else PIECES)
    if chance.random() < 0.1:
        return "".join(chance.choices(PIECES, k=chance.randint(1, 6))) * chance.choice((1, 1, 40))
    shape = chance.choice(SHAPES)
    return "".join(any_text(chance, depth - 1) if c in "AB" else c for c in shape)


@pytest.mark.parametrize("seed", seeds(6))
def test_any_text_gets_a_result_or_a_refusal_in_words(given, seed):
    table = given(
        "free",
        "pool add hp --start 3",
        "move add Try (Force)d6 --vs 4",
        "character add Ana Force=2 Nil=0 Sang-froid=1",
    )
    chance, fates = Random(seed), Counter()
    for _ in range(120):
        text, place = any_text(chance), chance.choice(PLACES)
        line = [(word or "{}").format(text) for word in place]
        try:
            for words in (line, ["roll", "Ana", "Try"])[: 1 + (line[0] == "move")]:
                table.campaign.submit(words, dice=Drawn(lambda sides: chance.randint(1, sides)))
                assert table.last["text"]
            fates["result"] += 1
        except Refused as refusal:
            assert all(api.describe(refusal, lang=lang) for lang in LANGUAGES)
            fates["refusal"] += 1
    assert min(fates["result"], fates["refusal"]) > 20 and ask(table.campaign).audit().ok
