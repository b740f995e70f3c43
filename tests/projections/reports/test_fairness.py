from collections import Counter
from random import Random

import pytest

from projections.reports.fairness import Sample, upper_tail

# Upper-tail critical values of the chi-squared law, as statistical tables print them.
TAILS = (0.10, 0.05, 0.025, 0.01, 0.001)
CRITICAL = {
    1: (2.706, 3.841, 5.024, 6.635, 10.828),
    2: (4.605, 5.991, 7.378, 9.210, 13.816),
    3: (6.251, 7.815, 9.348, 11.345, 16.266),
    5: (9.236, 11.070, 12.833, 15.086, 20.515),
    9: (14.684, 16.919, 19.023, 21.666, 27.877),
    10: (15.987, 18.307, 20.483, 23.209, 29.588),
    19: (27.204, 30.144, 32.852, 36.191, 43.820),
}


def sample(*counts):
    return Sample(len(counts), Counter(dict(enumerate(counts, 1))))


@pytest.mark.parametrize("freedom", CRITICAL)
def test_the_p_value_is_that_of_the_tables(freedom):
    tails = [upper_tail(statistic, freedom) for statistic in CRITICAL[freedom]]
    assert tails == pytest.approx(TAILS, rel=1e-3)


@pytest.mark.parametrize("freedom", CRITICAL)
def test_the_p_value_runs_from_one_to_zero(freedom):
    assert (upper_tail(0, freedom), upper_tail(1e9, freedom)) == (1, 0)


def test_the_statistic_is_pearsons():
    assert sample(5, 8, 9, 8, 10, 20).test()[:2] == (pytest.approx(13.4), 5)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((9, 0), "too-few"),
        ((10, 0), "suspect"),
        ((59, 41), "ordinary"),
        ((60, 40), "odd"),
        ((63, 37), "suspect"),
        ((500,), "one-face"),
    ],
)
def test_a_verdict_needs_five_dice_a_face_and_turns_at_5_and_1_percent(counts, verdict):
    assert sample(*counts).verdict() == verdict


@pytest.mark.parametrize("sides", [21, 45, 100, 1_000_000])
def test_a_large_die_is_judged_in_ten_bands_that_hold_each_face_once(sides):
    bands = Sample(sides, Counter({1: 3, sides: 4})).bands()
    assert (len(bands), sum(len(band.faces) for band in bands)) == (10, sides)
    assert [band.seen for band in bands] == [3, *[0] * 8, 4]
    assert sum(band.expected for band in bands) == pytest.approx(7)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("sides", [6, 10, 45])
def test_fair_dice_are_called_unusual_about_one_time_in_twenty(sides):
    random = Random(sides)
    throws = (Counter(random.choices(range(1, sides + 1), k=100)) for _ in range(1000))
    assert 30 <= sum(Sample(sides, faces).verdict() != "ordinary" for faces in throws) <= 70
