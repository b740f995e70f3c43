"""Uses the search index to shortlist entries, so that a search need not format every one."""

import re
from functools import cache

from ledger.model.names import plain
from projections.language.catalogue import files_of
from projections.language.narrator import Narrator
from projections.language.spelling import game_words
from projections.models.search import WORD

_LETTERS = re.compile(r"[^\W\d_]{3,}")


def candidates(narrator: Narrator, text: str, about: int | None = None) -> set[int] | None:
    """Return the numbers of the entries that may show `text` and be about the subject `about`.

    The result holds every match, and maybe more. `None` means that any entry may match. `text` has
    no case or accents. The index has only what users typed, so a word that also occurs in
    Greffier's own messages narrows nothing.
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
