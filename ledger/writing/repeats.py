"""Detects that the same command was entered twice, however it was spelt."""

from ledger.engine.command import Command
from ledger.engine.values import LABEL, LINE, PAIR, TEXT
from ledger.model.names import plain
from ledger.notation.forms import form_of


def is_repeat(one: Command | None, other: Command | None) -> bool:
    """Return whether two commands ask for the same thing, however they were spelt."""
    if one is None or type(one) is not type(other):
        return False
    form = form_of(type(one))
    parameters = (*form.arguments, *form.options)
    in_full = {p.field for p in parameters if p.kind in (TEXT, LABEL, LINE, PAIR)}
    return all(
        _same(value, getattr(other, field), shortened=field not in in_full)
        for field, value in one
        if field not in ("line", "read_as")
    )


def _same(one: object, other: object, shortened: bool) -> bool:
    """Return whether two values match. With `shortened`, a name also matches its first letters."""
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return all(_same(*pair, shortened) for pair in zip(one, other, strict=True))
    if isinstance(one, str) and isinstance(other, str):
        short, long = sorted((plain(one), plain(other)), key=len)
        return short == long or (shortened and short[:1].isalpha() and long.startswith(short))
    return one == other
