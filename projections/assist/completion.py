"""What may come next on a half-typed line. The prompt and the shells share it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cli.terminal import help as helps
from cli.terminal.directory import HELP_WORDS, LISTINGS, Listing, find_listing
from ledger.engine.command import Command
from ledger.engine.fields import aliases, spellings
from ledger.engine.registry import GAMES, commands_of
from ledger.model.names import plain
from ledger.notation.parser import form_of, match_verb, option_in
from projections.assist.vocabulary import Offer, Vocabulary
from projections.language import manual
from projections.language.catalogue import Words


class Slot(NamedTuple):
    """A parameter, whether the ledger's grammar declares it or click does. A flag has no `kind`."""

    field: str
    names: Sequence[str]
    """For an option: its English name, then its French ones."""
    kind: str
    choices: Mapping[str, str]
    many: bool
    help: Callable[[], str] = str
    required: bool = False
    short: Sequence[str] = ()


class Place(NamedTuple):
    """Where the words typed so far leave off."""

    slot: Slot | None
    """What the next word is, unless it is an option."""
    given: dict[str, str]
    """The words so far by field, and the command's `verb`."""
    unused: list[Slot]
    """The options that may still be given."""


def offers(
    before: Sequence[str], typed: str, vocabulary: Vocabulary, prompting: bool = False
) -> list[Offer]:
    """The words that could replace `typed`, which follows the words `before`."""
    if before and plain(before[0]) == "greffier":
        before = before[1:]
    if before and plain(before[0]) in HELP_WORDS:
        return _fitting(_next_words(before[1:], vocabulary), typed)
    place = place_after(before, vocabulary)
    if place is None:
        own = _prompt_words(vocabulary, prompting) if not before else []
        return _fitting([*_next_words(before, vocabulary), *own], typed)
    if (option := option_in(typed)) and option[1] is not None:
        start = typed[: len(typed) - len(option[1])]
        values = offers([*before, f"--{option[0]}"], option[1], vocabulary)
        return [offer._replace(text=start + offer.text) for offer in values]
    is_value = place.slot is not None and bool(place.slot.names)
    if not is_value and re.match(r"[-–—](?![0-9])", typed):
        return _fitting(_options(place.unused, vocabulary), "--" + typed.lstrip("-–—"))
    values = _values(place.slot, place.given, typed, vocabulary) if place.slot else []
    if is_value or typed or (place.slot and (place.slot.required or not values)):
        return values
    usual = [slot for slot in place.unused if slot.field not in manual.COMMON_FIELDS - {"why"}]
    return [*values, *_options(usual, vocabulary)]


def place_after(before: Sequence[str], vocabulary: Vocabulary) -> Place | None:
    """`None` until the words name a command."""
    if listed := find_listing(before):
        return _walk(list(_click_slots(listed[0], vocabulary.words)), listed[1])
    rule_sets, words = _rule_sets(before, vocabulary)
    if found := match_verb(words, rule_sets):
        place = _walk(list(_grammar_slots(found[0], vocabulary.words)), found[1])
        return place._replace(given=place.given | {"verb": found[0].verb})
    return None


def usage_after(before: Sequence[str], vocabulary: Vocabulary) -> str:
    """How the command that these words begin is typed, if it is one that writes."""
    rule_sets, words = _rule_sets(before, vocabulary)
    found = match_verb(words, rule_sets)
    return manual.usage_of(found[0], vocabulary.words) if found else ""


def _rule_sets(before: Sequence[str], vocabulary: Vocabulary) -> tuple[list[str], Sequence[str]]:
    if before and plain(before[0]) in GAMES:
        return [plain(before[0])], before[1:]
    return [*filter(None, [vocabulary.system]), "table"], before


# Commands


def _next_words(before: Sequence[str], vocabulary: Vocabulary) -> Iterator[Offer]:
    """The next word of each command that begins with the words `before`."""
    rule_sets, begun = _rule_sets(before, vocabulary)
    topics: list[helps.Topic] = [c for rule_set in rule_sets for c in commands_of(rule_set)]
    topics += LISTINGS.values() if "table" in rule_sets else []
    start, words = [plain(word) for word in begun], vocabulary.words
    following: dict[str, list[tuple[helps.Topic, list[str]]]] = {}
    for topic in topics:
        english = helps.english_name(topic)
        names = [n.split() for n in (helps.name_of(topic, words), english, *aliases(topic.french))]
        nexts = [n[len(start)] for n in names if n[: len(start)] == start and n[len(start) :]]
        if nexts:
            following.setdefault(nexts[0], []).append((topic, nexts[1:]))
    for word, meanings in following.items():
        others = [other for _, spelt in meanings for other in spelt]
        yield Offer(word, _about([topic for topic, _ in meanings], words), others=others)
    if not before:
        yield from (Offer(game) for game in GAMES if game != vocabulary.system)


def _about(topics: Sequence[helps.Topic], words: Words) -> str:
    if len(topics) > 1:
        return ", ".join(helps.name_of(topic, words).split()[-1] for topic in topics)
    return helps.brief_of(topics[0], words)


def _prompt_words(vocabulary: Vocabulary, prompting: bool) -> list[Offer]:
    asking = vocabulary.word("help", "aide", vocabulary.words("prompt.help"))
    leaving = vocabulary.word("quit", "quitter", vocabulary.words("prompt.leave"))
    return [asking, leaving] if prompting else [asking]


# Parameters


def _grammar_slots(command: type[Command], words: Words) -> Iterator[Slot]:
    form = form_of(command)
    own_first = sorted(form.options, key=lambda option: option.field in manual.COMMON_FIELDS)
    for p in (*form.arguments, *own_first):
        kind, choices = (p.kind.name, p.kind.choices) if p.kind else ("", {})
        about = partial(manual.option_help, command, p, words)
        yield Slot(p.field, p.names, kind, choices, p.many or p.joined, about, p.required)


def _click_slots(listing: Listing, words: Words) -> Iterator[Slot]:
    for p in listing.load().params:
        names = [name[2:] for name in p.opts if name.startswith("--")]
        short = [name[1:] for name in p.opts if re.fullmatch(r"-\w", name)]
        kind = "" if getattr(p, "is_flag", False) else p.type.name
        choices = getattr(p.type, "choices", {})
        about = partial(helps.option_help, listing, p, words)
        yield Slot(p.name or "", names, kind, choices, p.multiple, about, p.required, short)


def _walk(slots: Sequence[Slot], words: Sequence[str]) -> Place:
    """Shares the words out as the parser will, but passes over mistakes."""
    arguments = [slot for slot in slots if not slot.names]
    options = {plain(name): slot for slot in slots for name in (*slot.names, *slot.short)}
    given: dict[str, str] = {}
    waiting: Slot | None = None
    for word in words:
        if waiting:
            given[waiting.field], waiting = _meant(waiting, word), None
        elif typed := option_in(word):
            if option := options.get(plain(typed[0])):
                given[option.field] = _meant(option, typed[1] or "")
                waiting = option if option.kind and typed[1] is None else None
        elif arguments:
            given.setdefault(arguments[0].field, word)
            if arguments[0].many:
                arguments[0] = arguments[0]._replace(required=False)
            else:
                del arguments[0]
    unused = [slot for slot in slots if slot.names and (slot.many or slot.field not in given)]
    return Place(waiting or next(iter(arguments), None), given, unused)


def _meant(slot: Slot, word: str) -> str:
    meanings = {plain(spelling): meaning for spelling, meaning in spellings(slot.choices)}
    return meanings.get(plain(word), "") if slot.choices else word


def _options(slots: Sequence[Slot], vocabulary: Vocabulary) -> Iterator[Offer]:
    for slot in sorted(slots, key=lambda slot: not slot.required):
        english, *french = slot.names
        yield vocabulary.word(english, ",".join(french), slot.help(), "--{}")


def _values(slot: Slot, given: Mapping[str, str], typed: str, known: Vocabulary) -> list[Offer]:
    # `Dextérité+Acrobatie` and `vitalite,volonte` are lists: only their last item is completed.
    separator = "," if slot.choices else "+" if slot.kind == "terms" else ""
    start = typed[: typed.rfind(separator) + 1] if separator else ""
    values = (
        known.choices(slot.choices)
        if slot.choices
        else known.of(slot.kind, given, slot.field, typed)
    )
    return [
        offer._replace(text=start + offer.text, whole=offer.whole and separator != "+")
        for offer in _fitting(values, typed[len(start) :])
    ]


def _fitting(candidates: Iterable[Offer], typed: str) -> list[Offer]:
    """Those that begin as `typed` does; else their other spellings; else by a later word."""
    wanted, known = plain(typed), list(candidates)
    others = (offer._replace(text=other) for offer in known for other in offer.others)
    fits = (
        [offer for offer in known if plain(offer.text).startswith(wanted)]
        or [offer for offer in others if plain(offer.text).startswith(wanted)]
        or [offer for offer in known if re.search(rf"[ ':]{re.escape(wanted)}", plain(offer.text))]
    )
    once = {offer.text: offer for offer in fits}
    return sorted(once.values(), key=lambda offer: plain(offer.text) != wanted)
