"""Tells one entry as prose, in the table's own words, with its numbers kept apart."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.registry import GAMES
from ledger.model.events import Event, Noted, PoolMoved, StatusChange, Unmasked
from ledger.model.remarks import Remark
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.teller import teller_named

_BOOKKEEPING = {
    *("init", "rule", "pool", "move", "import", "salvage", "reconcile", "summary", "secret"),
    *("session", "scene", "cut", "combat", "character set", "character retire"),
}
"""The verbs, or their first words, of the entries that a story leaves out."""
_FULL_STOP = re.compile(r"[.!?…][\s»”\"')]*$")


class Sentence(NamedTuple):
    """A sentence of the story. `subject` is the name of the one character it starts with, if so."""

    text: str
    subject: str = ""


class Prose(NamedTuple):
    """An entry as a story tells it. `figures` are its sums, dice and balances."""

    sentences: tuple[Sentence, ...]
    figures: tuple[str, ...] = ()


class _TaleWords(Words):
    """A catalogue that prefers the sentences of the `tale-…` files, and sets their figures aside.

    A game's sentence that those files lack is kept as it is. One that all games share is left
    out, since most of those are bookkeeping. A sentence's `deed` form takes in `deed`.
    """

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.figures: list[str] = []
        self.deed = ""

    def sentence(self, key: str, /, **facts: object) -> str:
        game, _, rest = key.partition(".")
        own = f"tale-{game}.{rest}" if game in GAMES else f"tale-table.{key}"
        if self.deed and self.has(f"{own}.deed"):
            deed, self.deed = self.deed, ""
            if str(facts.get("target")).casefold() in deed.casefold():  # which then says it all
                return _stopped(super().sentence("tale.deed", name=facts["subject"], deed=deed))
            return _stopped(super().sentence(f"{own}.deed", **facts, deed=deed))
        if self.has(f"{own}.figures"):
            self.figures.append(self(f"{own}.figures", **facts))
        elif not self.has(f"{own}.text"):
            return "" if game == "event" else super().sentence(key, **facts)
        return super().sentence(f"{own}.text", **facts) if self.has(f"{own}.text") else ""


class Storyteller:
    """Turns entries into prose, for the reader and in the language of a narrator."""

    def __init__(self, narrator: Narrator) -> None:
        self._plain = narrator
        self._words = _TaleWords(narrator.words.lang)
        self._narrator = Narrator(narrator.view, self._words)

    def tell(self, entry: Entry) -> Prose:
        """Return an entry's prose. It has no sentence if there is nothing to tell but numbers.

        The GM's own description is kept word for word. If it starts with a verb, it follows
        the acting character's name: "Zoé leaps." Else it follows a colon: "Alex dies: six floors."
        """
        words, then = self._plain.words, self._plain.as_of(entry)
        why, actor = entry.header.why.strip(), actor_of(entry)
        is_deed = actor is not None and re.match(words("tale.verb-phrase"), why)
        self._words.figures, self._words.deed = [], why if is_deed else ""
        told = entry._replace(events=tuple(e for e in entry.events if not _lapses(e)))
        texts = list(filter(None, map(str.strip, self._narrator.sentences(told))))
        if actor is not None and self._words.deed:
            texts.insert(0, _stopped(words.sentence("tale.deed", name=then.name(actor), deed=why)))
        elif why and not is_deed and _is_of_another(texts, actor, then):
            texts.insert(0, self._with_reason("", why))
        elif why and not is_deed:
            texts[:1] = [self._with_reason(texts[0] if texts else "", why)]
        moves = then.moves(entry.all(PoolMoved), then.newcomers(entry))
        figures = tuple(filter(None, dict.fromkeys([*self._words.figures, moves])))
        keys = () if entry.all(Noted) else entry.subjects()
        names = [words.sentence("tale.alone", text=then.name(key)) for key in keys]
        return Prose(tuple(Sentence(text, self._subject(text, names)) for text in texts), figures)

    def _with_reason(self, sentence: str, why: str) -> str:
        words = self._plain.words
        if not sentence.endswith("."):
            return f"{sentence} {_stopped(words.sentence('tale.alone', text=why))}".lstrip()
        if re.match(words("tale.first-person"), why):
            return words("tale.quoted", label=sentence[:-1], text=_stopped(why))
        key = "tale.manner" if re.match(words("tale.preposition"), why) else "word.labelled"
        return _stopped(words(key, label=sentence[:-1], text=why))

    def _subject(self, text: str, names: list[str]) -> str:
        name = max((name for name in names if text.startswith(f"{name} ")), key=len, default="")
        return "" if text.startswith(f"{name} {self._plain.words('word.and')} ") else name


def run_together(sentences: Iterable[Sentence], words: Words) -> str:
    """Return sentences as one passage, in which a name is not said twice running.

    "Zoé leaps. Zoé fails." becomes "Zoé leaps, and fails.", unless either is long already.
    """
    done: list[Sentence] = []
    long_already = re.compile(rf"[:!?…]|, {words('word.and')} ")
    for sentence in sentences:
        last, more = done[-1] if done else Sentence(""), sentence.text
        is_same = last.subject and last.subject == sentence.subject and last.text.endswith(".")
        if is_same and not long_already.search(last.text + more.partition(":")[0]):
            more = more.removeprefix(f"{sentence.subject} ")
            done[-1] = Sentence(words("tale.and", first=last.text[:-1], more=more))
        else:
            done.append(sentence)
    return " ".join(sentence.text for sentence in done)


def is_bookkeeping(entry: Entry) -> bool:
    """Return whether an entry is administration, such as a correction, and not part of play."""
    verb = entry.verb
    if verb.startswith(("scene", "session")) and entry.all(PoolMoved):
        return False  # or a balance would change unexplained
    if verb == "context end" and not entry.header.why:
        return True
    return bool(_BOOKKEEPING & {verb, verb.partition(" ")[0]} or entry.all(Remark))


def is_turning_point(entry: Entry, narrator: Narrator) -> bool:
    """Return whether an entry has an unmasking, or what its game counts, such as a death.

    What a character arrives with does not count.
    """
    events = (event for event in entry.events if vars(event).get("subject") != entry.number)
    return entry.verb != "secret" and any(
        isinstance(event, Unmasked)
        or teller_named(narrator.system(vars(event).get("subject", 0))).is_turning_point(event)
        for event in events
    )


def actor_of(entry: Entry) -> int | None:
    """Return who acts in an entry, if its reason is meant to say what they do."""
    deeds = (event for kind in teller_named(entry.header.game).deeds for event in entry.all(kind))
    return next((vars(event)["subject"] for event in deeds), None)


def _is_of_another(texts: list[str], actor: int | None, narrator: Narrator) -> bool:
    """Return whether an entry's first sentence is not about whoever acts, as a lost reaction's."""
    return actor is not None and bool(texts) and narrator.name(actor) not in texts[0]


def _lapses(event: Event) -> bool:
    return isinstance(event, StatusChange) and event.rule == "clock.lapse"


def _stopped(text: str) -> str:
    return text if _FULL_STOP.search(text) else f"{text}."
