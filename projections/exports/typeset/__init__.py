"""Typesets pictures with Typst. Users' text is handed over as data, and never as its source."""

from pathlib import Path

from projections.exports.typeset.engine import Typesetter
from projections.language.catalogue import Words
from projections.reports.verdict import Verdict

_PIXELS_AN_INCH = 200


def verdict_picture(verdict: Verdict, words: Words) -> bytes:
    """Draw a verdict as a PNG, which a group's chat shows without being opened."""
    data = {
        "lang": words.lang,
        "title": verdict.title,
        "outcome": verdict.outcome,
        "upheld": verdict.decision == "overturned",
        "rows": [row._asdict() for row in verdict.rows()],
        "balances": [balance._asdict() for balance in verdict.balances],
        "unmoved": words("verdict.unmoved"),
        "receipt": {"label": words("verdict.receipt"), "text": verdict.receipt},
    }
    layout = Path(__file__).with_name("verdict.typ")
    return bytes(Typesetter().run(layout, data, format="png", ppi=_PIXELS_AN_INCH))
