"""Builds the whole book as data: its title page, chapters, characters, disputes and receipt."""

from projections.exports import Export
from projections.exports.common import campaign_title
from projections.exports.pdf.careers import Careers
from projections.exports.pdf.chapters import chapter_data, is_empty_prologue
from projections.exports.pdf.characters import character_data, table_data
from projections.exports.pdf.disputes import disputes_data
from projections.language.blocks import Object
from projections.language.catalogue import Words
from projections.tale.chapters import chapters_of

_LABELS = (
    *("contents", "nothing", "legend", "secrets", "secrets-legend", "characters", "disputes"),
    *("receipt", "receipt-check", "made"),
    *("character.sheet", "character.steady", "character.odds", "character.setbacks"),
)


def book_of(export: Export) -> Object:
    """Return all that the layout needs, in the reader's language."""
    narrator, view, words = export.narrator, export.narrator.view, export.narrator.words
    stretch, careers = view.outline.stretch(export.session), Careers(narrator)
    chapters: list[Object] = []
    dates: list[str] = []
    for chapter in chapters_of(narrator, stretch, watch=export.watch):
        careers.add(chapter)
        dates += filter(None, [chapter.session.date])
        if not is_empty_prologue(chapter):
            chapters.append(chapter_data(chapter, export.brief))
    characters = [character_data(who, careers, narrator) for who in careers.pcs()]
    receipt = view.receipt()
    return {
        "lang": words.lang,
        "labels": {key: words(f"book.{key}") for key in _LABELS}
        | {"secret": words("word.secret"), "closing": words("page.replay.closing")},
        "title": campaign_title(view),
        "subtitle": words("book.brief" if export.brief else "book.chronicle"),
        "sessions": export.sessions_title,
        "dates": _period(dates, words),
        "holds-secrets": export.holds_secrets(),
        "chapters": chapters,
        "characters": characters + table_data(careers, narrator),
        "disputes": disputes_data(narrator, stretch),
        "receipt": {"code": str(receipt), "text": words("book.receipt-text", entry=receipt.entry)},
    }


def _period(dates: list[str], words: Words) -> str:
    if len(set(dates)) < 2:
        return words.date(dates[0]) if dates else ""
    return words("book.dates", first=words.date(min(dates)), last=words.date(max(dates)))
