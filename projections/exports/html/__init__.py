"""One page that replays a campaign in a browser, with no server and no network.

The story is plain HTML, so it reads where scripts are off. The script only looks up and draws
what Python has worked out: the balances at each entry, and each entry's explanation.
"""

from typing import BinaryIO

from ledger.model.state import TABLE, State
from projections.exports import Request
from projections.exports.html.balances import Balances
from projections.exports.html.explanations import Explanations
from projections.exports.html.page import render
from projections.exports.html.story import Story
from projections.exports.secrecy import holds_secrets
from projections.reports.explain import explanation
from projections.reports.sessions import walk


def write(request: Request, out: BinaryIO) -> None:
    narrator = request.narrator
    story, balances, explanations = Story(narrator), Balances(narrator), Explanations()
    state = State()
    for entry, state in walk(narrator.view, request.session):
        sections = explanation(entry, narrator)
        story.add(entry, state, sections)
        balances.add(entry, state)
        explanations.add(sections)
        request.watch(entry.number)
    story.close(state)
    parts = render(
        narrator.words,
        campaign=narrator.view.cards[TABLE],
        session=request.session,
        secrets=holds_secrets(request),
        receipt=narrator.view.history.receipt(),
        story=story,
        balances=balances.data(story.hues),
        explanations=explanations.data(),
    )
    for part in parts:
        out.write(part.encode())
