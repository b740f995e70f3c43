"""Formats a command that a message suggests, both as a line to type and as a labelled button."""

from collections.abc import Mapping, Sequence

from projections.language.blocks import Line, NextStep, Tone
from projections.language.catalogue import Words


def on_entry(verb: str, entry: int) -> NextStep:
    """Return a suggestion to run `hide` or `reveal` (the `verb`) on an entry."""
    return NextStep(verb, f"table.{verb}", {"entry": entry})


def suggest(
    steps: Sequence[NextStep], key: str, words: Words, tone: Tone = "", /, **facts: object
) -> list[Line]:
    """Format the message `key` as lines, with suggested commands attached for use as buttons.

    They are attached to the line whose template ends with `{step}`. In the browser, its text ends
    with the first one's label.
    """
    if not steps:
        return [Line(text, tone) for text in words(key, **facts).split("\n")]
    worded = [_worded(step, words, facts) for step in steps]
    first, lines = worded[0], []
    for text in words(key, step=first.line, **{**first.values, **facts}).split("\n"):
        worded[0] = first._replace(sentence=first.sentence or text.removesuffix(first.line).strip())
        if not text.endswith(first.line):
            lines.append(Line(text, tone))
            continue
        on_screen = f"{worded[0].sentence} {words('screen.field', label=first.label)}"
        lines.append(Line(on_screen if words.on_screen else text, tone, steps=tuple(worded)))
    return lines


def _worded(step: NextStep, words: Words, facts: Mapping[str, object]) -> NextStep:
    key, facts = f"step.{step.name}", {**facts, **step.values}
    return step._replace(
        line=words(f"{key}.line", **facts),
        label=words(f"{key}.button", **facts),
        sentence=words(f"{key}.sentence", **facts) if words.has(f"{key}.sentence") else "",
    )
