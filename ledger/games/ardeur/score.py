"""Computes an action's score in Ardeur: the sheet values used, their cost in points, and
any dice.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from ledger.engine.command import CharacterCommand, TypedDice
from ledger.engine.draft import Draft, Handful
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import NUMBER, choice, is_number, named, read_number
from ledger.games.ardeur.contexts import FREE_USE, HOLDER, free_use
from ledger.games.ardeur.gains import WEAKNESS
from ledger.games.ardeur.sheet import ACTION_BEGAN, ARDEUR, DIE, TOOK_PART
from ledger.model.events import Confidential, Term
from ledger.model.marks import Mark
from ledger.model.names import find, plain
from ledger.model.refusals import Refused
from ledger.model.state import Subject

PATRON_USES = Mark("patron", int, lasts="session")
_MOST = {"theme": 2, "tool": 1, "trait": 1, "weakness": 1}
_FAMILIES = {"outil": "tool", "faiblesse": "weakness", "contexte": "context", "score": "theme"}


class FlawAccepted(Confidential):
    """The event that a character let one of its weaknesses come into play, to gain a point of
    ardeur (step 3 of an opposition).
    """

    topic = "ardeur.flaw-accepted.v1"
    weakness: str
    opposed: bool = True


class Element(NamedTuple):
    """What adds to an action's score: a theme, a tool, a trait, a context or a weakness."""

    family: str
    name: str
    score: int
    owner: int | None = None
    """The context, or the adversary whose weakness it is."""


class Die(NamedTuple):
    """A die that is added to an action's score, or taken from it."""

    origin: str
    sign: int
    rule: str


class Action(CharacterCommand):
    """The base class of `act` and `react`, which builds a score from elements and dice."""

    elements: Annotated[tuple[str, ...], Argument(named("element"), many=True)] = ()
    roll: Annotated[bool, Flag("jet, lancer")] = False
    supernatural: Annotated[bool, Flag("surnaturel")] = False
    patron: Annotated[bool, Flag()] = False
    zone: Annotated[
        Literal["plus", "minus"] | None, Option(choice({"plus": "", "minus": "moins"}))
    ] = None
    dice: TypedDice = None
    mod: Annotated[int, Option(NUMBER)] = 0
    flaw: Annotated[str, Option(WEAKNESS, "faiblesse, defaut")] = ""

    def chosen(self, draft: Draft, who: Subject, adversary: Subject | None) -> list[Element]:
        """Look up the themes, tools, traits, scene bonuses and weaknesses that the command names
        for its score.
        """
        known = list(_elements(draft, who, adversary))
        if self.flaw:
            who.find("weakness", self.flaw)
        return [_element_named(typed, known) for typed in self.elements]

    def score(
        self, draft: Draft, who: Subject, elements: list[Element], opposed: bool = True
    ) -> list[Term]:
        """Check and pay for the bonuses that an action uses, roll any dice, and return the numbers
        to add up.
        """
        _check(draft, who, elements)
        dice = self._dice(draft, who, elements)
        if self.flaw:
            self._accept_flaw(draft, who, opposed)
        terms = _pay(draft, who, elements) + _throw(draft, who, dice)
        if self.patron:
            draft.mark(who, PATRON_USES, who.count(PATRON_USES) + 1)
        draft.mark(who, TOOK_PART, True)
        draft.mark(draft.table, ACTION_BEGAN, True)
        return [*terms, Term(origin="mod", value=self.mod)] if self.mod else terms

    def _dice(self, draft: Draft, who: Subject, elements: list[Element]) -> list[Die]:
        dice = []
        if self.patron:
            allowed = patron_score(who)
            if who.count(PATRON_USES) >= allowed:
                case = "" if allowed else "none"
                draft.forbid("ardeur.patron", case, name=who.name, most=allowed)
            dice.append(Die("patron", 1, "ardeur.patron"))
        if self.zone:
            dice.append(Die("zone", 1 if self.zone == "plus" else -1, "ardeur.zone"))
        typed_pair = self.dice is not None and len(self.dice.faces) == len(dice) + 2
        if not (self.supernatural or self.roll or typed_pair):
            return dice
        if not self.supernatural and all(element.family != "trait" for element in elements):
            draft.forbid("ardeur.dice")
        return [Die("plus", 1, "ardeur.dice"), Die("minus", -1, "ardeur.dice"), *dice]

    def _accept_flaw(self, draft: Draft, who: Subject, opposed: bool) -> None:
        if who.card.npc:
            draft.forbid("ardeur.flaw", name=who.name)
        weakness = who.find("weakness", self.flaw)
        draft.emit(FlawAccepted(subject=who.id, weakness=weakness, opposed=opposed))
        draft.gain(who, ARDEUR, 1, "ardeur.flaw")


def patron_score(who: Subject) -> int:
    """Return how many times a session a character may call on its patrons for an extra die: the sum
    of their scores.
    """
    return sum(int(score) for score in who.named("patron").values())


def _elements(draft: Draft, who: Subject, adversary: Subject | None) -> Iterator[Element]:
    for family in ("theme", "score", "tool", "trait"):
        for name, score in who.named(family).items():
            yield Element(_FAMILIES.get(family, family), name, int(score))
    for context in draft.in_play("context"):
        yield Element("context", context.name, context.number("score"), context.id)
    if adversary:
        for name, score in adversary.named("weakness").items():
            yield Element("weakness", name, int(score), adversary.id)


def _element_named(typed: str, known: list[Element]) -> Element:
    if is_number(typed):
        return Element("theme", "", read_number(typed))
    head, colon, name = typed.partition(":")
    family = _FAMILIES.get(plain(head), plain(head))
    if colon and family in (*_MOST, "context"):
        return find(name, [(e.name, e) for e in known if e.family == family], "element")
    try:
        return find(typed, [(element.name, element) for element in known], "element")
    except Refused as refusal:
        if refusal.rule == "name.ambiguous":
            fits = [e for e in known if plain(e.name).startswith(plain(typed))]
            refusal.facts["choices"] = [f"{element.family}:{element.name}" for element in fits]
        raise


def _check(draft: Draft, who: Subject, elements: list[Element]) -> None:
    """Forbid an element that is used twice, is over the limit of its family, or is barred."""
    for place, element in enumerate(elements):
        earlier = [other for other in elements[:place] if other.family == element.family]
        if element in earlier:
            draft.forbid("ardeur.score", "twice", name=element.name or element.score)
        if not element.name and earlier:
            draft.forbid("ardeur.score", "number")
        if len(earlier) == _MOST.get(element.family):
            rule = "ardeur.weakness" if element.family == "weakness" else "ardeur.score"
            draft.forbid(rule, element.family)
        if element.family == "context" and _owner(draft, element).has(HOLDER.about(who.id)):
            draft.forbid("ardeur.context-use", name=who.name, element=element.name)


def _owner(draft: Draft, element: Element) -> Subject:
    return draft.subject(element.owner or 0)


def _pay(draft: Draft, who: Subject, elements: list[Element]) -> list[Term]:
    """Spend the ardeur that the elements cost, and return their terms.

    The first theme is free, and so is a context for its creator, once.
    """
    free_theme = next((place for place, e in enumerate(elements) if e.family == "theme"), None)
    terms, paid = [], []
    for place, element in enumerate(elements):
        origin, is_context = element.family, element.family == "context"
        if place == free_theme:
            origin = "free-theme" if element.name else "number"
        elif is_context and (use := free_use(_owner(draft, element), who)):
            origin = "free-context"
            draft.mark(_owner(draft, element), FREE_USE.about(use), None)
            if use != who.id:
                draft.hinge("ardeur.context-use", "ardeur.mj-use")
        else:
            paid.append(element)
        # A context goes by its id alone, as its name may be a secret.
        name = "" if is_context else element.name
        terms.append(
            Term(origin=f"ardeur.{origin}", name=name, value=element.score, subject=element.owner)
        )
    draft.afford(who, ARDEUR, len(paid))
    for element in paid:
        if element.family == "weakness":
            given = draft.spend(who, ARDEUR, 1, "ardeur.weakness", to=element.owner)
            draft.gain(_owner(draft, element), ARDEUR, given, "ardeur.weakness", giver=who.id)
        else:
            rule = "ardeur.context-use" if element.family == "context" else "ardeur.score"
            draft.spend(who, ARDEUR, 1, rule)
    return terms


def _throw(draft: Draft, who: Subject, dice: list[Die]) -> list[Term]:
    sides = int(draft.house_rule(DIE))
    counts = Counter(die.rule for die in dice)
    shares = draft.throw([Handful(who, count, sides, rule) for rule, count in counts.items()])
    faces = [face for share in shares for face in share]
    return [
        Term(origin=f"ardeur.{die.origin}", value=die.sign * face, sides=die.sign * sides)
        for die, face in zip(dice, faces, strict=True)
    ]
