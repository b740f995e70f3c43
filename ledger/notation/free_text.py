"""Finds words in a title or a note that were probably meant as an option or a name."""

from collections.abc import Iterable, Iterator

from ledger.engine.command import Command
from ledger.engine.values import GROUP, TEXT
from ledger.model.names import plain
from ledger.notation.forms import Parameter, form_of, option_in
from ledger.notation.tokens import Quoted

HIDING = ("secret", "aside", "whisper")


def options_in_text(command: Command, words: list[str]) -> Iterator[tuple[str, Parameter]]:
    """Yield each word of a title or a note that looks like an option without its dashes.

    Examples are `note the priest lies secret`, and `session start "La crue" absent Zoé`.
    """
    form, text = form_of(type(command)), _text_of(command)
    for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False):
        option = form.by_name.get(plain(word)) if type(word) is str and word in text else None
        if option and not getattr(command, option.field):
            follows_a_quote = type(before) is Quoted or " " in before
            hides = option.field in HIDING and word in (text[0], text[-1])
            dates = option.field == "date" and after[:1].isdecimal()
            names = option.kind is GROUP and after[:1].isupper()
            if follows_a_quote or hides or dates or names:
                yield word, option


def name_in_text(command: Command, words: list[str], cast: Iterable[str]) -> str | None:
    """Return the character whose unquoted name spilled into the title, as in `--absent Père
    Anselme`.
    """
    form, text = form_of(type(command)), _text_of(command)
    for flag, value, after in zip(words, words[1:], words[2:], strict=False):
        option = (typed := option_in(flag)) and form.by_name.get(plain(typed[0]))
        if option and option.kind is GROUP and after in text:
            start = plain(f"{value} {after}") + " "
            return next((name for name in cast if f"{plain(name)} ".startswith(start)), None)
    return None


def _text_of(command: Command) -> list[str]:
    texts = [p for p in form_of(type(command)).arguments if p.joined and p.kind is TEXT]
    return str(getattr(command, texts[0].field)).split() if texts else []
