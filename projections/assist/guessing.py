"""Finds the likeliest form for a line that was not understood, and fills it from the line.

Nothing is recorded on a guess: the GM checks the form. Each command is scored by the words of the
line that suggest it (the `cues-…` catalogues), and by how much of the line its fields can hold.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from ledger.engine.command import Command
from ledger.engine.past import Scope
from ledger.engine.registry import commands_of
from ledger.games.common.payments import Pay
from ledger.model.names import plain
from ledger.model.own_pools import is_table_pool
from ledger.model.refusals import Refused
from ledger.model.state import State, Subject
from ledger.notation.forms import form_of
from ledger.notation.parser import match_verb
from ledger.notation.understanding import may_be_misread
from projections.assist.actions import Values, actions_of, start
from projections.assist.filling import FIELD, filled_from, is_a_list
from projections.assist.forms import CommandForm
from projections.assist.private_notes import sounds_private
from projections.assist.typed_line import FORMULA, TypedLine, cue_phrases, cues_of, take_names
from projections.language.catalogue import Words

_CUE = 10
"""What a command gains for each word of the line that suggests it."""
_WHISPER = re.compile(
    r"\s*(?:whisper|confide|confier?|chuchoter?|murmurer?)\s+(?:(?:to|[aà])\s+)?(?P<rest>.*)", re.I
)


def form_for_misread(text: str, refusal: Refused, scope: Scope, words: Words) -> CommandForm | None:
    """Return the likeliest form for a refused line, if it was refused for how it was worded.

    A line that starts with a command whose form has no cues, such as `amend`, keeps its refusal.
    So does one whose refusal offers to add the pool or the NPC that it names.
    """
    found = match_verb(text.split(), ["table", scope.state.table.card.system])
    can_add = {"new_pool", "new_npc"} & refusal.facts.keys()
    if not may_be_misread(refusal) or (found and (can_add or not any(cues_of(found[0])))):
        return None
    return likeliest_form(text, scope, words, found and found[0])


def likeliest_form(
    text: str, scope: Scope, words: Words, typed: type[Command] | None = None
) -> CommandForm | None:
    """Return the form that a line most likely asks for, filled in, or `None` if none is likely.

    `typed` is the command that the line starts with, if any.
    """
    if note := _private_note(text, scope):
        return CommandForm(note, scope, words)
    line = TypedLine(text)
    cast = take_names(line, scope)
    system = (cast[0] if cast else scope.state.table).card.system
    # A note is what a line is unless it has more than a name to go by.
    scored = [(FIELD, 0, start("table.note", text=text.strip()))] if line.words[1:] else []
    is_alone = cast and not (cast[1:] and is_a_list(line))
    usual = actions_of(cast[0], scope.state)[:1] if is_alone else []
    for command in (*commands_of(system), *commands_of("table")):
        if not _suits(command, cast, scope.state):
            continue
        hits = _hits(command, line.copy()) + (command is typed)
        if hits or command in usual:
            with suppress(Refused):
                score, values = filled_from(command, line.copy(), cast, text, scope, words)
                scored.append((round(_CUE * hits) + score, -len(scored), values))
    if not scored:
        return None
    best = max(scored)[2]
    is_secret = any(word.startswith("secret") for word in line.words)
    return CommandForm({**best, "secret": ["on"] * is_secret}, scope, words)


def _private_note(text: str, scope: Scope) -> Values | None:
    """Return a note's form for a line such as `whisper to Ana he lies`, or `secret: he lies`."""
    if opening := _WHISPER.match(text):
        for who in scope.state.in_play("character"):
            name, said = opening["rest"][: len(who.name)], opening["rest"][len(who.name) :]
            if plain(name) == plain(who.name) and not (who.card.npc or said[:1].isalnum()):
                return start("table.note", text=said.lstrip(" :,"), whisper=who.name)
    is_private = opening or sounds_private(text)
    return start("table.note", text=text.strip(), secret="on") if is_private else None


def _suits(command: type[Command], cast: Sequence[Subject], state: State) -> bool:
    """Return whether a command could be about those whom a line names.

    A payment needs two of them, and a pool of the table is only acted on as its card offers.
    """
    if command is Pay:
        return len(cast) == 2 and bool(state.defined_pools())
    pools = [who for who in cast if is_table_pool(who.card)]
    takes_names = "who" in form_of(command).by_field
    return not (pools and takes_names) or command in actions_of(pools[0], state)


def _hits(command: type[Command], line: TypedLine) -> float:
    """Count the words of a line that suggest a command. A sign or a weak word counts for less."""
    hits = sum(len(cue) for cue in cues_of(command) if line.take(cue) is not None)
    weak = cue_phrases("cues-table", f"weak.{command.verb}")
    sign = {"gain": "+", "lose": "-"}.get(command.verb)
    is_hinted = any(word[0] == sign for word in line.words) or any(
        line.take(cue) is not None for cue in weak
    )
    has_formula = "what" in form_of(command).by_field and any(map(FORMULA.fullmatch, line.words))
    return hits + 0.5 * (is_hinted or (has_formula and not line.used))


def line_to_edit(form: CommandForm) -> list[str]:
    """Return a form's line, without whatever it still lacks."""
    return form.own_line(
        without=tuple(p.field for p in form.parameters() if not form.value(p.field))
    )
