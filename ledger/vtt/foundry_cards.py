"""Extracts the dice from the HTML of a Foundry VTT chat message."""

import re
from collections.abc import Iterator
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ledger.vtt import chat
from ledger.vtt.chat import Hand
from ledger.vtt.formulas import sides_in

_DISCARDED = {"reroll-discard", "pf2e-reroll-discard"}
_FACELESS = {"coin", "fatedie", "dc", "df"}
_ESCAPE = re.compile("%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")


class Card:
    """The parsed HTML of one Foundry message."""

    def __init__(self, html: str) -> None:
        self._page = LexborHTMLParser(html.encode(errors="replace").decode())

    def inline_rolls(self) -> Iterator[str]:
        """Yield the JSON of each inline roll, undoing JavaScript's `escape`."""
        for node in self._page.css(".inline-roll[data-roll]"):
            escaped = node.attributes["data-roll"] or ""
            yield _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), escaped)

    def take_drawn(self, hand: Hand) -> None:
        """Add the dice that the HTML displays to `hand`, the dice found in this message."""
        _take(self._dice(), hand)
        for formula in self._page.css(".dice-formula"):
            roll = _around(formula, {"dice-roll"})
            has_faces = any(map(_is_die, roll.css(".roll"))) if roll else bool(hand.throws)
            if not has_faces and sides_in(formula.text()):
                hand.left_out.append("html")

    def take_discarded(self, hand: Hand) -> None:
        """Add the displayed dice that a reroll discarded to `hand`, the dice found in
        this message.
        """
        _take([node for node in self._dice() if _around(node, _DISCARDED)], hand)

    def _dice(self) -> list[LexborNode]:
        """Return the elements that display a die, except in unfolded inline rolls, which repeat
        their own.
        """
        drawn = filter(_is_die, self._page.css(".roll"))
        return [node for node in drawn if not _around(node, {"inline-result"})]


def _take(drawn: list[LexborNode], hand: Hand) -> None:
    numbered = [node for node in drawn if _FACELESS.isdisjoint(_classes(node))]
    if len(numbered) < len(drawn):
        hand.left_out.append("coin")
    for _, together in groupby(numbered, _roll_of):
        nodes = list(together)
        roll = _around(nodes[0], {"dice-roll"})
        formula = roll.css_first(".dice-formula") if roll else None
        dice = (chat.die(_sides(node), node.text()) for node in nodes)
        hand.add(formula.text() if formula else None, dice)


def _roll_of(node: LexborNode) -> int | None:
    roll = _around(node, {"dice-roll"})
    return roll.mem_id if roll else None


def _is_die(node: LexborNode) -> bool:
    """Return whether an element displays a die.

    A game system with a class of dice of its own gives that in place of `die`.
    """
    classes = _classes(node)
    if node.tag != "li":  # sheets give `roll` to their buttons too
        return "die" in classes and bool(_sides(node))
    return "die" in classes or bool(_sides(node)) or not _FACELESS.isdisjoint(classes)


def _sides(node: LexborNode) -> str | None:
    return next((name[1:] for name in _classes(node) if re.fullmatch("d[0-9]+", name)), None)


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").lower().split()


def _around(node: LexborNode, classes: set[str]) -> LexborNode | None:
    """Return the nearest enclosing element that has one of these classes."""
    outer = node.parent
    while outer is not None and outer.tag != "html":
        if not classes.isdisjoint(_classes(outer)):
            return outer
        outer = outer.parent
    return None
