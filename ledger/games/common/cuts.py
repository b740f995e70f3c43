"""The command that moves the story to another part of a split party, within one scene."""

from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag
from ledger.engine.values import TEXT
from ledger.model.clock import ASIDE, CUTS, SCENE, WHISPER, Cuts, Heading, StoryCut
from ledger.model.state import Subject


class Cut(Command):
    """The command that gives the story a new heading, or with no title the one before.

    It ends nothing: the combat, statuses, contexts and absences go on.
    """

    topic = "command.table.cut.v1"
    french = "couper"
    yields_to_a_name = True
    title: Annotated[str, Argument(TEXT, joined=True)] = ""
    aside: Annotated[bool, Flag("aparte")] = False

    def decide(self, draft: Draft) -> None:
        table = draft.table
        cuts = table.marked(CUTS)
        scene = cuts.scene if cuts else _scene_of(table)
        present = cuts.present if cuts else scene
        if cuts and not (self.title or self.aside):
            heading = cuts.former
            draft.emit(StoryCut(back_to=heading.entry))
        else:
            whisper = self.whisper if self.aside else ()
            heading = Heading(
                entry=draft.number, title=self.title, aside=self.aside, whisper=whisper
            )
            draft.emit(StoryCut(title=self.title, aside=self.aside))
        secrecy = heading if heading.aside else scene  # a cut never ends a scene's aside
        draft.mark(table, CUTS, Cuts(scene=scene, present=heading, former=present))
        draft.mark(table, SCENE, heading.title)
        draft.mark(table, ASIDE, secrecy.aside or None)
        draft.mark(table, WHISPER, list(secrecy.whisper) or None)


def _scene_of(table: Subject) -> Heading:
    """Return the heading of the present scene, which has had no cut yet."""
    whisper = tuple(table.marked(WHISPER) or ())
    return Heading(title=table.marked(SCENE) or "", aside=table.has(ASIDE), whisper=whisper)
