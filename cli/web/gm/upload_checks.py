"""Checks that stop an upload before it is recorded, until the GM answers a question on its form.

Each runs on the entries of a batch that is not yet appended, so a stop writes nothing.
"""

from collections.abc import Sequence

from ledger.engine.command import Rewrite
from ledger.history.reader import History
from ledger.model.clock import SessionStarted
from projections.audience import Reader
from projections.queries import Queries
from projections.reports.giveaways import secret_names, texts_of


class NeedsAnswer(Exception):
    """Stops a write until the GM has answered a question.

    `question` is its key under `web.files` in the catalogue, and `items` are what it is about.
    """

    def __init__(self, question: str, items: Sequence[str] = ()) -> None:
        self.question, self.items = question, items


def require_no_hidden_name(history: History, entries: range) -> None:
    """Raise `NeedsAnswer` if these entries' public text names a character hidden from players."""
    view, exposed = Queries(history, Reader("gm", "en")).narrator.view, []
    state = history.until(entries.start - 1).state()
    for entry in history.entries(entries.start) if entries else ():
        state.fold(entry.events)
        if not (command := entry.command) or view.is_secret(entry):
            continue
        line = command.new_line() if isinstance(command, Rewrite) else command
        texts = dict.fromkeys([*texts_of(line or command), command.why])
        for text in filter(None, texts):
            if secret_names([text], state, view):
                exposed.append(text)
    if exposed:
        raise NeedsAnswer("hidden-name", exposed)


def require_no_new_session(history: History, entries: range) -> None:
    """Stop the write if one of these entries starts a session, which would end the current one."""
    if any(number in entries for number, _, _ in history.events(SessionStarted)):
        raise NeedsAnswer("under-way")
