"""Parses a typed command, and auto-corrects its syntax if the strict reading fails.

The strict reading comes first, so a valid line never changes its meaning. The fewest corrections
that give a valid command are used. If several readings fit, the line is refused.
"""

from collections.abc import Iterator, Sequence

from ledger.engine.command import Command, Rewrite
from ledger.engine.deciding import decide_on_trial
from ledger.engine.past import Scope
from ledger.model.names import plain
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.parser import commands_in, verbs_of, words_of
from ledger.notation.readings import Reading, strict_reading, without_comment
from ledger.notation.rewrites import rewrites
from ledger.notation.tokens import join
from ledger.notation.verb_rewrites import verb_rewrites

_MOST_TRIED = 400
_MOST_WORK = 6_250_000
"""What one search may spend: enough to rewrite the longest line once and make every try."""
_PROPOSAL_COST, _TRY_COST, _REWRITING_COST = 1, 2, 30
"""The relative cost of each step of a search, for each word of the line, as measured."""
_GIVING = ("give", "transfer", "donner", "transferer", "verser")
_MISREADINGS = (
    "usage.command",
    "usage.",
    "game.wrong",
    "name.same",
    "name.unknown",
    "name.ambiguous",
    "dice.count",
)
"""The refusals that the wording of a line can cause, from the least informative to the most."""


def may_be_misread(refusal: Refused) -> bool:
    """Return whether an error may come from how the command was worded, so that auto-correction is
    worth trying.
    """
    return refusal.rule.startswith(_MISREADINGS)


def first_reading(line: str | Sequence[str], scope: Scope) -> Reading:
    """Return a line's words as typed, or verb first if it starts with a name that is a command too.

    `Cut gagne 2` was about a character called Cut before `cut` was a command, and still is.
    """
    reading = strict_reading(line)
    command = verbs_of("table").get(plain("".join(reading.words[:1])))
    if command and command.yields_to_a_name:
        for words in verb_rewrites(reading.words, ["table", scope.state.table.card.system], scope):
            return Reading(words, reading.typed, forgiven=True)
    return reading


def understand(
    line: str | Sequence[str], scope: Scope, misread: Refused | None = None
) -> list[Command]:
    """Parse a line into commands, auto-correcting its syntax if need be. The game's rules may still
    refuse them.

    `misread` is the error from parsing it strictly, if the caller has already tried that.
    """
    reading = first_reading(line, scope)
    found = misread or _tried(reading, scope)
    if isinstance(found, Refused) and (bare := without_comment(reading)) != reading:
        reading, found = bare, _tried(bare, scope)
    return _search_rewrites(reading, found, scope) if isinstance(found, Refused) else found


class _Search:
    """Proposes each rewritten line once, until too many are tried or too much work is done."""

    def __init__(self, words: list[str], scope: Scope) -> None:
        self._met, self._scope, self._work = {join(words)}, scope, 0

    @property
    def is_spent(self) -> bool:
        """Whether the search has reached its limit of tries or of work."""
        return len(self._met) >= _MOST_TRIED or self._work > _MOST_WORK

    def proposals(self, misread: list[tuple[list[str], Refused]]) -> Iterator[list[str]]:
        """Yield the untried variants that are one correction away from the lines that failed to
        parse.
        """
        for words, why in misread:
            self._work += _REWRITING_COST * len(words)
            for other in rewrites(words, why, self._scope):
                self._work += _PROPOSAL_COST * len(other)
                if (text := join(other)) not in self._met:
                    self._met.add(text)
                    self._work += _TRY_COST * len(other)
                    yield other
                if self.is_spent:
                    return


def _search_rewrites(strict: Reading, refusal: Refused, scope: Scope) -> list[Command]:
    search, level, refusals = _Search(strict.words, scope), [(strict.words, refusal)], [refusal]
    while level and not search.is_spent:
        fitting: dict[str, list[Command]] = {}
        proposed, level = search.proposals(level), []
        for words in proposed:
            found = _tried(Reading(words, strict.typed, forgiven=True), scope)
            if isinstance(found, Refused):
                level.append((words, found))
            elif not any(_alike(found, other) for other in fitting.values()):
                fitting[join(words)] = found
        if len(fitting) > 1:
            raise BadUsage("usage.readings", readings=[f"“{text}”" for text in fitting])
        if fitting and not search.is_spent:  # else a reading that was not tried might fit too
            return fitting.popitem()[1]
        refusals += [why for _, why in level]
    raise _payment_meant(strict, scope) or _most_helpful(refusals)


def _payment_meant(strict: Reading, scope: Scope) -> Refused | None:
    """Return a refusal that names `pay`, for a line that would be a payment but for its verb."""
    if not strict.words or plain(strict.words[0]) not in _GIVING:
        return None
    try:
        [pay] = understand(["pay", *strict.words[1:]], scope)
        decide_on_trial(pay.model_copy(update={"as_played": True}), scope)
    except Refused:
        return None
    return Refused("pool.give", text=strict.words[0], payment=words_of(pay, scope)[1:])


def _tried(reading: Reading, scope: Scope) -> list[Command] | Refused:
    """Return a reading's commands, or the refusal that shows it to be misread.

    A refusal by the rules is left for when they are entered.
    """
    commands: list[Command] = []
    try:
        commands = commands_in(reading, scope)
        if not isinstance(commands[0], Rewrite):
            decide_on_trial(commands[0], scope)
    except Refused as refusal:
        if may_be_misread(refusal):
            return refusal
        if not commands:  # it could not even be parsed
            raise
    return commands


def _alike(one: list[Command], other: list[Command]) -> bool:
    first, second = ([c.model_copy(update={"read_as": ""}) for c in each] for each in (one, other))
    return first == second


def _most_helpful(refusals: Sequence[Refused]) -> Refused:
    """Return the refusal that best explains a line that no rewrite could mend.

    For a name, that is the latest, once the rest of the line is mended. For usage, it is the
    earliest.
    """

    def telling(place: int) -> tuple[int, bool, int]:
        refusal = refusals[place]
        kind = next(n for n, start in enumerate(_MISREADINGS) if refusal.rule.startswith(start))
        is_usage = isinstance(refusal, BadUsage)
        return kind, refusal.case == "near" and not is_usage, -place if is_usage else place

    return refusals[max(range(len(refusals)), key=telling)]
