"""Typesets pictures with Typst. Users' text is handed over as data, and never as its source."""

import json
from pathlib import Path

from ledger.model.refusals import Refused
from projections.language.catalogue import Words
from projections.reports.verdict import Verdict

_PIXELS_AN_INCH = 200


def verdict_picture(verdict: Verdict, words: Words) -> bytes:
    """Draw a verdict as a PNG, which a group's chat shows without being opened."""
    try:
        import typst  # slow to load
    except ImportError:  # it has no build for Windows on ARM
        raise Refused("export.typst") from None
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
    source, inputs = (
        Path(__file__).with_name("verdict.typ").read_bytes(),
        {"data": json.dumps(data)},
    )
    return typst.compile(source, format="png", ppi=_PIXELS_AN_INCH, sys_inputs=inputs)
