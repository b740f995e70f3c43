"""One page that replays a campaign in a browser, with no server and no network.

The story is plain HTML, so it reads where scripts are off. The script only looks up and draws
what Python has worked out: the balances at each entry, and each entry's explanation.
"""

from typing import BinaryIO

from ledger.model.state import TABLE, State
from projections.exports import Export
from projections.exports.html.balances import Balances, bands
from projections.exports.html.explanations import Explanations
from projections.exports.html.page import render
from projections.exports.html.story import Story
from projections.reports.explain import explanation
from projections.reports.sessions import walk


def write(export: Export, out: BinaryIO) -> None:
    narrator = export.narrator
    story, balances, explanations = Story(narrator), Balances(narrator), Explanations()
    state = State()
    for entry, state in walk(narrator.view, export.session):
        sections = explanation(entry, narrator)
        story.add(entry, state, sections)
        balances.add(entry, state)
        explanations.add(sections)
        export.watch(entry.number)
    story.close(state)
    parts = render(
        narrator.words,
        campaign=narrator.view.cards[TABLE],
        session=export.session,
        secrets=export.holds_secrets(),
        receipt=narrator.view.receipt(),
        story=story,
        bands=bands(),
        balances=balances.data(story.hues),
        explanations=explanations.data(),
    )
    for part in parts:
        out.write(part.encode())
