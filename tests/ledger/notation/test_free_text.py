"""A bare word stays in a title or a note. If it was likely an option, the answer says so."""

import pytest


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ('note "the priest lies" secret', "--secret: undo --hide"),
        ("note the priest lies secret", "--secret: undo --hide"),
        ("note secret the priest lies", "--secret: undo --hide"),
        ('scene "The study" aparté', "--aparté: undo --hide"),
        ("session start The ball date 19/12/2026", "--date, undo"),
        ("session start The ball absent Anselme", "--absent, undo"),
        ("session start The ball --absent Père Anselme", "the name Père Anselme went"),
        ("note a secret passage opens", None),
        ('note "it is no secret"', None),
        ("note the plan is secret --secret", None),
        ("session start The date of the absent king", None),
        ("session start --absent Anselme The ball", None),
    ],
)
def test_a_word_that_may_be_an_option_is_warned_of(shell, line, warning):
    shell.campaign("ardeur", 'character add "Père Anselme"')
    answer = " ".join(shell(line).out.split())
    assert warning in answer if warning else "Warning" not in answer


def test_a_command_that_only_reads_is_not_taken_for_a_slip_in_a_file(shell):
    shell.campaign("drama")
    assert "greffier fiche" in shell("--lang fr record -", stdin="fiche Alex", code=1).err
    assert "combat start" not in shell("--lang fr record -", stdin="combat", code=1).err
