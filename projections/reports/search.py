"""Narrows a search to the entries that may fit, so that a long campaign is not told whole."""

import re
from functools import cache

from ledger.model.names import plain
from projections.language.catalogue import files_of
from projections.language.narrator import Narrator
from projections.language.spelling import game_words
from projections.models.search import WORD

_LETTERS = re.compile(r"[^\W\d_]{3,}")


def candidates(narrator: Narrator, text: str, about: int | None = None) -> set[int] | None:
    """Return entries among which are all that are told with `text`, and that name a subject.

    `text` is in its plain form. `None` means that any entry may fit. The index has only the
    table's own words, so it cannot narrow by a word that Greffier's wording may supply.
    """
    words = (
        word
        for word in WORD.findall(text)
        if any(letters not in _wording(narrator.words.lang) for letters in _LETTERS.findall(word))
    )
    return narrator.view.candidates(about, words)


@cache
def _wording(lang: str) -> str:
    """Return every word of the catalogues and of the games, but for the help's examples."""
    files = (file for file in files_of(lang) if not file.name.startswith("help"))
    text = " ".join([*(file.read_text("utf-8") for file in files), *game_words()])
    return plain.__wrapped__(" ".join(set(text.split())))
