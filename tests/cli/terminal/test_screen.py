import io

import pytest

from cli.terminal.screen import Screen


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("length", range(60, 81))
def test_french_punctuation_is_never_parted_from_its_word(length):
    text, terminal = f"{'a' * length} dit : « non » ; vraiment ?", Terminal()
    Screen(terminal).say(text)
    lines = [line.strip() for line in terminal.getvalue().splitlines()]
    assert " ".join(lines) == text
    assert not [line for line in lines if line[0] in ":;?»" or line.endswith("«")]


def test_an_output_that_lacks_the_minus_sign_still_shows_a_loss_as_one():
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    Screen(stream).say("Zoé −1 → 2")
    stream.flush()
    assert stream.buffer.getvalue().decode("cp1252").strip() == "Zoé -1 ? 2"
