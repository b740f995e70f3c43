"""One page that replays a campaign in a browser, with no server and no network.

The story is plain HTML, so it reads where scripts are off. The script only looks up and draws
what Python has worked out: the balances at each entry, and each entry's explanation.
"""

from typing import BinaryIO

from ledger.engine.entry import Entry
from ledger.model.state import TABLE
from projections.exports import Export
from projections.exports.html.balances import Balances, bands
from projections.exports.html.explanations import Explanations
from projections.exports.html.page import render
from projections.exports.html.story import Passages
from projections.language.catalogue import LANGUAGES, Words
from projections.models.outline import Scene
from projections.reports.cast import sheet_rows
from projections.reports.chapters import walk_with_headings
from projections.reports.explain import explanation


def write(export: Export, out: BinaryIO) -> None:
    """Write the campaign as one self-contained HTML page."""
    narrator = export.narrator
    story, balances, explanations = Passages(narrator), Balances(narrator), Explanations()
    view = narrator.view
    for part, state, told_by in walk_with_headings(narrator, view.outline.stretch(export.session)):
        if isinstance(part, Entry):
            sections = explanation(part, told_by)
            story.add(part, told_by, sections)
            effective = part if told_by.view.moves_state(part) else part._replace(events=())
            balances.add(effective, state)
            explanations.add(sections)
            export.watch(part.number)
        elif isinstance(part, Scene):
            story.open_scene(part)
        elif part is None or part.number:
            story.open_session(part, state)
    parts = render(
        narrator.words,
        campaign=view.cards[TABLE],
        session=export.sessions_title,
        secrets=export.holds_secrets(),
        receipt=view.receipt(),
        story=story,
        small_words=" ".join(Words(lang)("story.find.small") for lang in LANGUAGES),
        bands=bands(),
        sheets=sheet_rows(narrator),
        balances=balances.data(story.hues),
        explanations=explanations.data(),
    )
    for text in parts:
        out.write(text.encode())
