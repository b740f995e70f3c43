"""The entry point for reading: every question that a front end can ask of a campaign."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.history.reader import History, Watch, unwatched
from ledger.model.refusals import BadUsage
from projections import reports
from projections.audience import Reader, view_for
from projections.audience.view import RecordView
from projections.exports import BRIEF, ONLY_THE_STORY, TELLS_THE_STORY, Export
from projections.exports.volumes import require_one_volume
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.models import outline
from projections.runtime.cache import Cache

if TYPE_CHECKING:
    import projections.reports.chapters  # noqa: F401
    from ledger.games.common.amendments import Amendment
    from ledger.history.proposal import WhatIf
    from projections.reports.answer import Answer
    from projections.reports.audit import Audit
    from projections.reports.case_file import CaseFile
    from projections.reports.changes import Changes
    from projections.reports.debts import DebtsReport
    from projections.reports.dice import DiceCounts
    from projections.reports.disputes import Disputes
    from projections.reports.explain import Explanation
    from projections.reports.find import Found
    from projections.reports.hors_jeu import HorsJeuReport
    from projections.reports.log import Log
    from projections.reports.register import Register
    from projections.reports.replay import Replay
    from projections.reports.rolls import Rolls
    from projections.reports.rules import HouseRules
    from projections.reports.sessions import Sessions
    from projections.reports.sheet import CastList, Sheet
    from projections.reports.status import Status
    from projections.reports.verdict import Verdict
    from projections.reports.whatif import Consequences
    from projections.tale.recap import Recap


class Queries:
    """The facade for reading a campaign: one method for each report, filtered for one reader.

    With `until`, it reads only the entries up to that number.
    """

    def __init__(
        self,
        history: History,
        reader: Reader,
        until: int | None = None,
        view: RecordView | None = None,
        cache: Cache | None = None,
        words: Words | None = None,
    ) -> None:
        """Build the reader's view, unless a process that follows the campaign hands in its own.

        The browser hands in its own `words` too.
        """
        self._history, self._reader = history, reader
        self._view = view or view_for(reader, history, until, cache)
        self._words = words or Words(reader.lang)
        self.narrator = Narrator(self._view, self._words)
        self.last = self._view.last

    def status(self, name: str | None = None) -> "Status":
        """Report the state of play, for everyone or in detail for one character."""
        return reports.status.Status(self.narrator, name)

    def log(
        self,
        session: int | None = None,
        who: str | None = None,
        grep: str | None = None,
        last: int | None = None,
    ) -> "Log":
        """List entries, filtered by session, character or text, or only the last few."""
        if session and not self._view.outline.stretch(session).numbers:
            return reports.log.of_forgotten(self._story(), session, who, grep, last)
        entries = reports.log.select(self.narrator, session, who, grep, last)
        return reports.log.Log(self.narrator, entries)

    def explain(self, entry: int | None = None) -> "Explanation":
        """Explain an entry, by default the last that the reader may see."""
        found = next(self.log(last=1).entries) if entry is None else self._view.entry(entry)
        return reports.explain.Explanation(self.narrator, found)

    def find(self, words: Sequence[str], watch: Watch = unwatched) -> "Found":
        """Search for the entries that have all these words."""
        return reports.find.Found(self.narrator, words, watch)

    def sheet(self, name: str) -> "Sheet":
        """Report one character's pools, statuses and sheet."""
        state = self._view.state()
        return reports.sheet.Sheet(self.narrator, state, state.find(name))

    def cast(self) -> "CastList":
        """List the characters in play."""
        return reports.sheet.CastList(self.narrator, self._view.state())

    def sessions(self) -> "Sessions":
        """List the sessions and their scenes."""
        return reports.sessions.Sessions(self.narrator)

    def register(self, name: str, pool: str | None = None) -> "Register":
        """List the changes to a character's pools, or to one of them."""
        return reports.register.Register(self.narrator, name, pool)

    def rules(self) -> "HouseRules":
        """List the house rules in force, and the pools and moves that the GM defined."""
        return reports.rules.HouseRules(self.narrator)

    def debts(self, who: str | None = None) -> "DebtsReport":
        """List who owes Points Drama (the game Drama's currency), or what one character owes."""
        return reports.debts.DebtsReport(self.narrator, self._view.character(who) if who else None)

    def hors_jeu(self, who: str | None = None) -> "HorsJeuReport":
        """List the periods that any character, or the one named, spent hors-jeu (out of play)."""
        key = self._view.character(who) if who else None
        return reports.hors_jeu.HorsJeuReport(self.narrator, key)

    def replay(
        self, session: int | None = None, scene: str | None = None, story: bool = False
    ) -> "Replay":
        """Report the entries of a session, by default the current one, or of a scene, in order.

        With `story`, later corrections are applied.
        """
        outline = self._view.outline
        if scene is None:
            stretch = outline.stretch(self._view.session if session is None else session)
        else:
            stretch = outline.whole(reports.replay.scene_named(scene, self._view, session))
        # A scene that was all entered afterwards has no entry of its own in the record.
        narrator = self._story() if story or not stretch.numbers else self.narrator
        return reports.replay.Replay(narrator, outline.session_at(stretch.start), stretch)

    def recap(self, session: int | None = None, states: bool = False) -> "Recap":
        """Sum up a session, by default the latest that has any play.

        `states` gives each highlight the state just after it, for a replay.
        """
        from projections.tale.recap import Recap

        return Recap(self._story(), session, states)

    def rolls(
        self,
        speaker: str | None = None,
        sides: int | None = None,
        day: str | None = None,
        unused: bool = False,
        last: int | None = None,
    ) -> "Rolls":
        """List the rolls imported from chat logs that pass these filters."""
        found = reports.rolls.select(self._view, speaker, sides, day, unused, last)
        filtered = any((speaker, sides, day, unused, last == 0))
        return reports.rolls.Rolls(self._words, found, filtered)

    def dice(
        self, name: str | None, sides: int | None, origin: str | None, watch: Watch = unwatched
    ) -> "DiceCounts":
        """Count the faces that the dice showed, and test whether they look fair."""
        counted = reports.census.census(self.narrator, name, sides, origin, watch)
        return reports.dice.DiceCounts(self._words, counted)

    def disputes(self) -> "Disputes":
        """List the complaints about entries, and their verdicts."""
        return reports.disputes.Disputes(self.narrator, reports.disputes.disputes(self._view))

    def case_file(self, entry: int) -> "CaseFile":
        """Gather all that is needed to settle a dispute about an entry."""
        return reports.case_file.CaseFile(self.narrator, self._view.entry(entry))

    def verdict(self, entry: int) -> "Verdict":
        """Report how the dispute over an entry was settled."""
        return reports.verdict.Verdict(self.narrator, entry)

    def changes(self, who: str | None = None, session: int | None = None) -> "Changes":
        """List what was changed after it was entered, for everyone or for one character."""
        key = self._view.character(who) if who else None
        return reports.changes.Changes(self.narrator, key, session)

    def export(
        self,
        kind: str,
        session: outline.Sessions = None,
        story: bool | None = None,
        brief: bool = False,
    ) -> Export:
        """Prepare an export, and refuse options that its format does not have.

        `story` says whether to apply later corrections, and is `None` for the format's default.
        """
        if kind == "jsonl" and session is not None:
            raise BadUsage("export.session")
        if kind == "jsonl" and self._reader.character:
            raise BadUsage("export.whispers")
        if story and kind not in (stories := [*ONLY_THE_STORY, *TELLS_THE_STORY]):
            raise BadUsage("export.option", "story", formats=stories)
        if story is False and kind in ONLY_THE_STORY:
            raise BadUsage("export.option", "record")
        if brief and kind not in BRIEF:
            raise BadUsage("export.option", "brief", formats=BRIEF)
        if kind == "pdf":
            require_one_volume(self._view.outline, session, brief)
        self._view.receipt()  # damage is refused before anything is written
        story = TELLS_THE_STORY.get(kind, kind in ONLY_THE_STORY) if story is None else story
        narrator = Narrator(self._view, Words(self._words.lang))  # the same from any front end
        told = reports.chapters.of_the_story(narrator) if story else narrator
        return Export(told, kind, session, brief)

    # Only the GM may ask what follows.

    def audit(self, session: int | None = None, watch: Watch = unwatched) -> "Audit":
        """Check the recorded entries against the rules again. Only the GM may ask."""
        return reports.audit.Audit(self._unfiltered(), self._words, session, watch)

    def whatif(self, amendment: "Amendment") -> "Consequences":
        """Report what an amendment would change, without recording it. Only the GM may ask."""
        from ledger.history.whatif import what_if

        history = self._unfiltered()
        proposal = amendment.resolved(Scope(history.state(), history)).proposal(history)
        return self.consequences(what_if(history, proposal))

    def consequences(self, found: "WhatIf") -> "Consequences":
        """Report the effects of a correction that was already simulated. Only the GM may ask."""
        return reports.whatif.Consequences(self.narrator, self._unfiltered(), found)

    def answer(self, entry: Entry | None) -> "Answer":
        """Report an entry that was just written, with its advice. Only the GM may ask."""
        self._unfiltered()
        return reports.answer.Answer(self.narrator, entry)

    def _story(self) -> Narrator:
        return reports.chapters.of_the_story(self.narrator)

    def _unfiltered(self) -> History:
        if self._view.players:
            raise PermissionError("only the GM may ask this")
        return self._history
