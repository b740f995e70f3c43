"""Detects a public note that starts like a secret, so that the GM can be asked first."""

import re
from collections.abc import Sequence

from ledger.campaign import Campaign
from ledger.engine.command import Rewrite
from ledger.engine.entry import Entry
from ledger.games.common.clock import Note
from ledger.model.dice import Drawn
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.writing.submission import Submission

_NAMES = r"[^:.!?]{1,60}?"
_END_OF_LABEL = r" ?(?:[:,;.!)\]–—]|- |$)"
_PERCEIVES = r"(?:voit|entend|sait|remarque|apercoit|reconnait|sees|hears|knows|notices)"
_OPENINGS = (
    r"(?:(?:en|in|top) )?(?:secrete?s?|confidenti[ae]l(?:le)?)\b",
    rf"(?:(?:en|in) )?(?:privee?|private|cachee?|hidden|aparte|aside|whisper){_END_OF_LABEL}",
    rf"(?:(?:pour|for) )?(?:(?:le|la|the) )?(?:mj|gm|dm|moi|me){_END_OF_LABEL}",
    rf"(?:pour|for) {_NAMES} (?:seulement|uniquement|seule?s?|only|alone)\b",
    rf"{_NAMES} (?:seulement|uniquement|only) ?[:)\]]",
    rf"(?:(?:seule?s?|only) {_NAMES}|{_NAMES} (?:seule?s?|alone)) {_PERCEIVES}\b",
    r"(?:whisper|confide) to\b|(?:confier?|chuchoter?|murmurer?) a\b",
    r"(?:seulement|uniquement|juste|rien que|only|just) (?:pour|for)\b",
)
"""In English and in French, without case or accents."""
_OPENING = re.compile(rf"\W{{0,5}}(?:{'|'.join(_OPENINGS)})")


def sounds_private(text: str) -> bool:
    """Return whether the text opens like `secret: …` or `pour Soizic seulement : …`."""
    return bool(_OPENING.match(plain(text)))


def exposed_private_note(entry: Entry) -> str | None:
    """Return the text of an entry's note if it is public but starts like "secret: …", or `None`.

    The note may be new, amended or inserted.
    """
    command = entry.command
    line = command.new_line() if isinstance(command, Rewrite) else command
    if isinstance(line, Note) and not entry.secret and sounds_private(line.text):
        return line.text
    return None


def would_expose_private_note(words: Sequence[str], campaign: Campaign, in_french: bool) -> bool:
    """Dry-run a typed line, and return whether it would publish a note that sounds private."""
    text = plain(" ".join(words))
    if not any(_OPENING.match(text, word.start()) for word in re.finditer(r"\b\w", text)):
        return False  # most lines are spared the trial
    try:
        entry = Submission(words, Drawn(), None, "", in_french).fill(campaign.begin())
    except Refused:
        return False  # running the line will give the same refusal
    return bool(entry and exposed_private_note(entry))
