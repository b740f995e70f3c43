"""Tells a player what became of each proposal, by reading the record as players see it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.reading import Contested
from cli.web.common.seats import Proposal, Recorded, Seat
from cli.web.common.streams import Part
from ledger.engine.entry import Entry
from ledger.model.events import Rolled
from ledger.notation.forms import form_of
from projections.assist.forms import CommandForm
from projections.audience.players import PlayersView
from projections.games.common.verdicts import effect_of
from projections.language.catalogue import Words, faces_shown
from projections.language.narrator import Narrator
from projections.reports.disputes import disputes

_AWAITING = ("waiting", "open")
_LAPSED = ("declined", "undone")


class Fate(NamedTuple):
    """What became of a proposal: a key of `seats.fate`, and the sentences that give the detail."""

    kind: str
    details: Sequence[str] = ()


def fate_parts(access: CampaignAccess, narrator: Narrator, seat: Seat) -> list[Part]:
    """Render a seat's proposals, the newest first. Call it with the lock held.

    Those that await the GM are shown, with the latest of the others. The rest are folded.
    """
    told = {n: _told(each, access, narrator) for n, each in enumerate(seat.proposals)}
    answered = [n for n, (kind, _) in told.items() if kind not in _AWAITING]
    older = [told.pop(n)[1] for n in reversed(answered[:-1])]
    parts = [Part.of(n, html) for n, (_, html) in reversed(told.items())]
    return (
        [*parts, Part.of("older", part(narrator.words, "phone.older", older))] if older else parts
    )


def own_contests(
    access: CampaignAccess, words: Words, seat: Seat | None, entry: int, without: str = ""
) -> Contested:
    """Render a seat's contests of one entry, each with its answer, less the detail `without`."""
    own = [each for each in seat.proposals if each.contested == entry] if seat else []
    with access.querying(words) as ask:
        told = [_told(each, access, ask.narrator, without) for each in own]
    return Contested([html for _, html in told], all(kind in _LAPSED for kind, _ in told))


def _told(
    proposal: Proposal, access: CampaignAccess, narrator: Narrator, without: str = ""
) -> tuple[str, Markup]:
    """Return the kind of a proposal's fate, and the HTML that tells it."""

    def draw() -> tuple[str, Markup]:
        fate = _fate_of(proposal, access, narrator)
        fate = fate._replace(details=[each for each in fate.details if each != without])
        return fate.kind, part(narrator.words, "phone.proposal", proposal.line, fate)

    return access.cached(("fate", narrator.words.lang, proposal.id, proposal.fate, without), draw)


def _fate_of(proposal: Proposal, access: CampaignAccess, narrator: Narrator) -> Fate:
    view, recorded = narrator.view, proposal.recorded
    if not recorded:
        return Fate(proposal.fate)
    if recorded.entries[-1] > view.last:  # an older copy of the campaign was put back
        return Fate("undone")
    if recorded.contested and (fate := _contest(recorded, narrator)):
        return fate
    entries = list(view.entries_among(recorded.entries))
    if not entries:
        return Fate("withheld")
    standing = [entry for entry in entries if entry.number not in view.remarks.voided]
    if not standing or entries[-1].header.at != recorded.at:
        return Fate("undone")
    now = [view.as_amended(entry) or entry for entry in standing]
    told = [narrator.story_and_moves(entry) for entry in now]
    if any(entry.secret for entry in entries):
        return Fate("withheld", told)
    if now != entries:
        return Fate("amended", told)
    if not recorded.changed:
        return Fate("accepted", told)
    form = CommandForm({"command": proposal.values["command"]}, access.scope(), narrator.words)
    changes = list(_changes(form, proposal, recorded.changed, now))
    return Fate("changed", [narrator.words("seats.changed", changes=changes), *told])


def _changes(
    form: CommandForm, proposal: Proposal, fields: Sequence[str], entries: Sequence[Entry]
) -> Iterator[str]:
    """Name each field that the GM changed. New faces are read from what players see."""
    rolls = [rolled for entry in entries for rolled in entry.all(Rolled)]
    for field in fields:
        if not (parameter := form_of(form.command).by_field.get(field)):
            yield form.words("seats.the-action")
            continue
        label, sent = form.label(parameter), proposal.values.get(field)
        thrown = [rolled for rolled in rolls if rolled.slot.replace("-", "_") == field]
        faces = [face for rolled in thrown for face in faces_shown(rolled.faces, rolled.sides)]
        yield f"{label} {sent[-1]} → {','.join(faces)}" if sent and faces else label


def _contest(recorded: Recorded, narrator: Narrator) -> Fate | None:
    """Return whether a contest is open, or its verdict. Return None if players know of neither."""
    view, words, opening = narrator.view, narrator.words, recorded.entries[-1]
    for dispute in disputes(view, [recorded.contested]):
        if dispute.opened.number == opening and dispute.opened.header.at == recorded.at:
            if not (verdict := dispute.settled):
                return Fate("open")
            kind = "stands" if dispute.verdict == "stands" else "upheld"
            return Fate(kind, [narrator.story(verdict), verdict.header.why])
    if not isinstance(view, PlayersView):
        return None
    if not (answer := view.answer_to(recorded.contested, opening)):
        return None
    if answer.state != "overturned":
        return Fate(answer.state)
    moved = [
        words(
            "verdict.moved",
            name=narrator.name(key),
            label=narrator.pool(key, pool),
            by=f"{change:+}".replace("-", "−"),
        )
        for (key, pool), change in effect_of(answer.changes).items()
    ]
    said = words("verdict.effect", changes=moved) if moved else words("seats.unmoved")
    return Fate("upheld", [said])
