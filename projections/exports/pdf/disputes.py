"""Builds the book's disputes as data, each with its verdict."""

from projections.exports.pdf.secrets import is_secret
from projections.language.blocks import Object
from projections.language.narrator import Narrator
from projections.models.outline import Stretch
from projections.reports.disputes import Dispute, disputes
from projections.reports.verdict import Row, Verdict, claim_label


def disputes_data(narrator: Narrator, stretch: Stretch) -> list[Object]:
    """Return the disputes about the book's entries. Claims that share a verdict go together."""
    record = narrator.view.record  # a verdict says what the entry was before its amendment
    cases: dict[tuple[int, int], list[Dispute]] = {}
    for each in disputes(record):
        if stretch.holds(record.remarks.rank(each.entry)) and record.find_entry(each.entry):
            verdict = each.settled.number if each.settled else 0
            cases.setdefault((each.entry, verdict), []).append(each)
    return [_case(claims, Narrator(record, narrator.words)) for claims in cases.values()]


def _case(claims: list[Dispute], narrator: Narrator) -> Object:
    view, words, entry, settled = narrator.view, narrator.words, claims[0].entry, claims[0].settled
    rows = [Row(claim_label(c, words), words("verdict.quoted", text=c.text)) for c in claims]
    quoted = [entry, *(claim.opened.number for claim in claims)]
    if settled:
        verdict = Verdict(narrator, entry, settled)
        outcome = verdict.outcome
        rows += verdict.findings()
        quoted += [settled.number, *(change.number for change in verdict.covers)]
        if moved := [words("verdict.balance", **each._asdict()) for each in verdict.balances]:
            rows.append(Row(words("sheet.pools"), words("word.semicolon").join(moved)))
    else:
        outcome = words("book.open")
        told = narrator.story(view.entry(entry)) or words("event.offstage")
        rows.append(Row(words("verdict.says"), told))
    session = view.outline.session_at(view.record.remarks.rank(entry)).number
    return {
        "title": words("book.dispute", entry=entry),
        "session": words("page.replay.session", number=session) if session else "",
        "outcome": outcome,
        "rows": rows,
        "secret": is_secret(view, *quoted),
    }
