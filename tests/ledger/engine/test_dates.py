import pytest

from ledger.engine.dates import read_date
from ledger.model.refusals import BadUsage


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "2026–03–14", "14/03/2026", "14.3.2026", "03/14/2026"),
        *("14 mars 2026", "14 MARS 2026", "14\xa0mars\xa02026", "le 14 mars 2026"),
        *("samedi 14 mars 2026", "le samedi 14 mars 2026", "14 March 2026", "14-Mar-2026"),
        *("March 14, 2026", "Saturday, March 14th, 2026"),
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert read_date(text) == "2026-03-14"


@pytest.mark.parametrize(
    ("text", "iso"),
    [("1er août 2026", "2026-08-01"), ("3 févr. 2026", "2026-02-03"), ("4/4/2026", "2026-04-04")],
)
def test_a_date_that_has_one_reading_is_not_ambiguous(text, iso):
    assert read_date(text) == iso


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("03/04/2026", "ambiguous"),
        ("14/03/26", "year"),
        ("30 février 2026", ""),
        ("14 jui 2026", ""),
        ("14 mars", ""),
        ("2026-14-03", ""),
    ],
)
def test_a_doubtful_date_is_refused_with_its_cause(text, case):
    with pytest.raises(BadUsage) as refused:
        read_date(text)
    assert (refused.value.rule, refused.value.case) == ("usage.date", case)
