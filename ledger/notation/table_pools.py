"""Reads a pool of the table where a line would name a character and a pool: `gain Tide 4`."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from ledger.model.own_pools import TABLE_POOL
from ledger.model.state import State, Subject
from ledger.notation.forms import Form, Given, share_out


@cache
def form_for_the_table(form: Form) -> Form | None:
    """Return a form less its `pool` argument, or `None` if that does not follow a `who`."""
    if ("who", "pool") not in pairwise(argument.field for argument in form.arguments):
        return None
    return Form([parameter for field, parameter in form.by_field.items() if field != "pool"])


def share_out_in(
    state: State, form: Form, words: Sequence[str], partial: bool = False
) -> tuple[Given, Subject | None]:
    """Assign each word to a parameter, and return any pool of the table that stands as `who`.

    With such a pool, no word is assigned to `pool`.
    """
    if (shorter := form_for_the_table(form)) and any(state.in_play(TABLE_POOL)):
        who = share_out(shorter, words, partial=True).get("who")
        if pool := who and state.table_pool(who[1][0]):
            return share_out(shorter, words, partial), pool
    return share_out(form, words, partial), None
