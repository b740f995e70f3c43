"""Hundreds of harms to campaigns with slips and secrets. `Original.salvage` has the checks."""

import pytest

from ledger.engine.registry import GAMES
from tests import damage

pytestmark = pytest.mark.long


@pytest.fixture(scope="module", params=GAMES)
def original(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "played.greffier"
    return damage.Original(damage.played(path, request.param, 220))


@pytest.mark.parametrize("harm", damage.HARMS, ids=lambda harm: harm.__name__)
def test_a_salvage_is_true_keeps_secrets_and_can_be_played_on(original, harm, tmp_path):
    for seed in range(10):
        outcome, new = original.trial(harm, seed, tmp_path)
        assert harm is not damage.one_bit or len(outcome.lost) <= 1
        if seed < 2 and not outcome.is_whole:
            damage.use(new, outcome)
