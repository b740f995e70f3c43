import re

import pytest

from projections.exports.discord import messages
from tests.projections.exports.samples import GAMES, MENDED, awkward_table, exported, request_for


def recap(source, **choices):
    found = list(messages(request_for(source, **choices)))
    assert all(0 < len(message.encode("utf-16-le")) // 2 <= 2000 for message in found)
    return found


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", GAMES)
def test_a_message_starts_at_an_entry_and_never_ends_on_a_heading(examples, game):
    found = recap(examples[game])
    assert len(found) > 1
    for message in found:
        assert message.startswith(("`#", "#", "**", "- **", "Keep this receipt"))
        assert not message.splitlines()[-1].startswith("#")
    numbers = [int(n) for n in re.findall(r"^`#(\d+)`", "\n".join(found), re.M)]
    assert numbers == list(range(1, numbers[-1] + 1))


def test_the_recap_ends_with_the_receipt(given):
    table = given("ardeur", *MENDED)
    assert recap(table, session=1, players=True)[-1].endswith(f"\n{table.campaign.receipt()}")


@pytest.mark.parametrize("letter", ["🎲", "*", "@", "a", "ab "])
def test_a_long_text_goes_on_in_the_next_message_and_loses_nothing(given, letter):
    found = recap(given("ardeur", ["note", f"<{letter * 3000}>"]))
    told = re.search(r"\\<(.*)\\>", "".join(found), re.S)[1]
    assert re.sub(r"[\s\\\u200b]", "", told) == letter.strip() * 3000
    assert not any(message.endswith("\\") for message in found)


def test_it_pings_nobody_and_names_stay_text(given):
    text = "\n".join(recap(awkward_table(given)))
    assert "everyone" in text
    assert not re.search(r"@(?!\u200b)|(?<!\\)[<|\[_~]|(?<!\\):(//|smile:)", text)
    assert not re.search(r"^(# title|1\. first)", text, re.M)


def test_what_was_mended_is_marked_with_who_and_why(given):
    [message] = recap(given("ardeur", *MENDED), players=True, story=False)
    assert re.search(r"`#5` ~~.*~~.*voided in #10 by Léa: slip", message)
    assert re.search(r"`#6` .*amended in #11 by Max: miscount", message)


def test_in_one_text_a_line_divides_the_messages(examples):
    text = exported("discord", examples["ardeur"]).decode()
    assert re.split(r"\n\n─+\n\n", text.strip()) == recap(examples["ardeur"])
