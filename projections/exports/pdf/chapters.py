"""Builds one chapter of the book as data: a session's heading, scenes and closing balances."""

from collections.abc import Iterator

from projections.exports.pdf.secrets import is_secret, is_secret_summary
from projections.language.blocks import Object
from projections.reports.cast import balance_tables, pcs_as_named_by
from projections.reports.chapters import scene_title
from projections.tale.chapters import Chapter
from projections.tale.moments import Moment


def is_empty_prologue(chapter: Chapter) -> bool:
    """Return whether a chapter is only the preparations that came before the first session."""
    return not (chapter.session.number or chapter.summary or chapter.sections)


def chapter_data(chapter: Chapter, brief: bool) -> Object:
    """Return a chapter. A `brief` one has only the highlights among its moments."""
    session, view, words = chapter.session, chapter.narrator.view, chapter.narrator.words
    if session.number:
        label = words("page.replay.session", number=session.number)
    else:
        label = words("export.prologue" if len(view.outline.sessions) > 1 else "book.story")
    return {
        "label": label if session.title else "",
        "title": session.title or label,
        "date": session.date and words.date(session.date),
        "secret": is_secret(view, session.entry),
        "summary": chapter.summary,
        "secret-summary": is_secret_summary(view, chapter.summary),
        "scenes": list(_scenes(chapter, brief)),
        "balances": list(_balances(chapter)),
    }


def _scenes(chapter: Chapter, brief: bool) -> Iterator[Object]:
    view, words = chapter.narrator.view, chapter.narrator.words
    kept = {id(each.moment): each.text for each in chapter.highlights} if brief else {}
    for section in chapter.sections:
        scene, moments = section.scene, [m for m in section.moments if not brief or id(m) in kept]
        if moments:
            yield {
                "title": scene_title(scene, words) if scene else "",
                "secret": bool(scene and is_secret(view, scene.entry)),
                "moments": [_moment(m, kept.get(id(m), m.text), chapter) for m in moments],
            }


def _moment(moment: Moment, text: str, chapter: Chapter) -> Object:
    view, is_lead = chapter.narrator.view, moment.kind == "fight"
    semicolon = chapter.narrator.words("word.semicolon")
    numbers = () if is_lead else (entry.number for entry in moment.entries)
    return {
        "kind": moment.kind,
        "entry": moment.entry,
        "text": text,
        "figures": [part for figure in moment.figures for part in figure.split(semicolon)],
        "starred": any(map(view.record.remarks.is_starred, numbers)),
        "secret": moment.is_secret and not view.players,
    }


def _balances(chapter: Chapter) -> Iterator[Object]:
    """Yield a table of the PCs for each game. They bear the names that the chapter gives them."""
    narrator, closing = chapter.narrator, chapter.closing
    then = narrator.as_of(chapter.entries[-1]) if chapter.entries else narrator
    for table in balance_tables(pcs_as_named_by(then, closing), closing, narrator):
        rows = [{"name": row[0], "values": row[1:-1], "statuses": row[-1]} for row in table.rows]
        if len(table.head) > 2 or any(row["statuses"] for row in rows):
            yield {"pools": table.head[1:-1], "rows": rows}
