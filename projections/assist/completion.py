"""Tab completion: suggests the commands, options and values that can continue a typed line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.engine.fields import aliases
from ledger.engine.registry import GAMES, game_spelt
from ledger.model.names import plain
from ledger.model.state import State
from ledger.notation.forms import Parameter, option_in
from ledger.notation.table_pools import form_for_the_table, share_out_in
from projections.assist.vocabulary import Vocabulary
from projections.language.manual import HELP_WORDS, Topic, find_topic, topics_in
from projections.language.offers import Offer


class Cursor(NamedTuple):
    """The state of a half-typed line: its command, the next parameter, and what is given."""

    topic: Topic
    slot: Parameter | None
    """What the next word is, unless it is an option."""
    given: dict[str, str]
    """The first word of each field so far."""
    words: Sequence[str]

    def unused(self) -> list[Parameter]:
        """Return the options not yet given: the required, the command's own, then the common."""
        left = [o for o in self.topic.form().options if o.many or o.field not in self.given]
        return sorted(left, key=lambda option: (not option.required, self.topic.is_common(option)))


def offers(
    before: Sequence[str], typed: str, vocabulary: Vocabulary, prompting: bool = False
) -> list[Offer]:
    """Return the completions of the word `typed`, which follows the words `before`."""
    if before and plain(before[0]) == "greffier":
        before = before[1:]
    if before and plain(before[0]) in HELP_WORDS:
        return _fitting(_next_words(before[1:], vocabulary), typed)
    cursor = cursor_after(before, vocabulary)
    if cursor is None:
        own = _prompt_words(vocabulary, prompting) if not before else []
        return _fitting([*_next_words(before, vocabulary), *own], typed)
    at = cursor.topic.form().line_at if cursor.topic.game else None  # where an inner line begins
    if at and cursor.words[at - 1 :] and not any(map(option_in, cursor.words[: at + 1])):
        return offers(cursor.words[at:], typed, vocabulary)
    if (option := option_in(typed)) and option[1] is not None:
        start = typed[: len(typed) - len(option[1])]
        values = offers([*before, f"--{option[0]}"], option[1], vocabulary)
        return [offer._replace(text=start + offer.text) for offer in values]
    topic, slot, given, _ = cursor
    is_value = slot is not None and bool(slot.names)
    if not is_value and re.match(r"[-–—](?![0-9])", typed):
        return _fitting(_options(topic, cursor.unused(), vocabulary), "--" + typed.lstrip("-–—"))
    values = _values(cursor, typed, vocabulary)
    if is_value or typed or (slot and ((slot.required and slot.field not in given) or not values)):
        return values
    usual = [o for o in cursor.unused() if o.field == "why" or not topic.is_common(o)]
    return [*values, *_options(topic, usual, vocabulary)]


def cursor_after(before: Sequence[str], vocabulary: Vocabulary) -> Cursor | None:
    """Parse the words typed so far. Return `None` until they name a command."""
    if not (found := find_topic(*_words_and_topics(before, vocabulary))):
        return None
    topic, words = found
    form = topic.form()
    state = vocabulary.scope.state if vocabulary.scope else State()
    given, shared = share_out_in(state, form, words, partial=True)
    form = (shared and form_for_the_table(form)) or form
    waiting = [parameter for parameter, words in given.values() if not words]
    open_ = [each for each in form.arguments if each.many or each.joined or each.field not in given]
    first_words = {field: words[0] for field, (_, words) in given.items() if words}
    return Cursor(topic, next(iter(waiting + open_), None), first_words, words)


def usage_after(before: Sequence[str], vocabulary: Vocabulary) -> str:
    """Return the usage line of the command being typed, or `""` unless it records an entry."""
    found = find_topic(*_words_and_topics(before, vocabulary))
    return found[0].usage(vocabulary.words) if found and found[0].game else ""


def _words_and_topics(
    before: Sequence[str], known: Vocabulary
) -> tuple[Sequence[str], list[Topic]]:
    if before and (game := game_spelt(before[0])):
        return before[1:], topics_in(game)
    return before, [*topics_in(*filter(None, [known.system]), "table"), *known.queries]


def _next_words(before: Sequence[str], vocabulary: Vocabulary) -> Iterator[Offer]:
    """Yield the next word of each command that begins with the words `before`."""
    begun, topics = _words_and_topics(before, vocabulary)
    start, words = [plain(word) for word in begun], vocabulary.words
    following: dict[str, list[tuple[Topic, list[str]]]] = {}
    for topic in topics:
        names = [n.split() for n in (topic.name(words), topic.verb, *aliases(topic.french))]
        nexts = [n[len(start)] for n in names if n[: len(start)] == start and n[len(start) :]]
        if nexts:
            following.setdefault(nexts[0], []).append((topic, nexts[1:]))
    for word, meanings in following.items():
        others = [other for _, spelt in meanings for other in spelt]
        family = ", ".join(topic.name(words).split()[-1] for topic, _ in meanings)
        yield Offer(word, family if meanings[1:] else meanings[0][0].brief(words), others=others)
    if not before:
        yield from vocabulary.choices({g: fr for g, fr in GAMES.items() if g != vocabulary.system})


def _prompt_words(vocabulary: Vocabulary, prompting: bool) -> list[Offer]:
    asking = vocabulary.word(*HELP_WORDS, vocabulary.words("prompt.help"))
    leaving = vocabulary.word("quit", "quitter", vocabulary.words("prompt.leave"))
    return [asking, leaving] if prompting else [asking]


def _options(topic: Topic, options: Sequence[Parameter], known: Vocabulary) -> Iterator[Offer]:
    for option in options:
        english, *french = option.names
        yield known.word(english, ",".join(french), topic.option_help(option, known.words), "--{}")


def _values(cursor: Cursor, typed: str, known: Vocabulary) -> list[Offer]:
    topic, slot, given, _ = cursor
    if not (slot and (kind := slot.kind)):
        return []
    # `Dextérité+Acrobatie` and `vitalite,volonte` are lists: only their last item is completed.
    separator = "," if kind.choices else "+" if kind.name == "terms" else ""
    start = typed[: typed.rfind(separator) + 1] if separator else ""
    values = known.choices(kind.choices) if kind.choices else known.of(topic, slot, given, typed)
    return [
        offer._replace(text=start + offer.text, whole=offer.whole and separator != "+")
        for offer in _fitting(values, typed[len(start) :])
    ]


def _fitting(candidates: Iterable[Offer], typed: str) -> list[Offer]:
    """Return the candidates that begin with `typed`.

    Failing that, try their other spellings, and then their later words.
    """
    wanted, known = plain(typed), list(candidates)
    others = (offer._replace(text=other) for offer in known for other in offer.others)
    fits = (
        [offer for offer in known if plain(offer.text).startswith(wanted)]
        or [offer for offer in others if plain(offer.text).startswith(wanted)]
        or [offer for offer in known if re.search(rf"[ ':]{re.escape(wanted)}", plain(offer.text))]
    )
    once = {offer.text: offer for offer in fits}
    return sorted(once.values(), key=lambda offer: plain(offer.text) != wanted)
