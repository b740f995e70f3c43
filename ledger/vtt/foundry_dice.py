"""Extracts the dice of one Foundry VTT chat message, wherever the game system or a module
put them.
"""

import re
from typing import Any

from ledger.model.rolls import Die
from ledger.vtt import chat
from ledger.vtt.chat import Hand, Unreadable

_FACELESS = ("FateDie", "Coin")
"""Foundry's classes of dice that are not numbered from 1, and so are not imported."""
_ADDS_DICE = re.compile("data-roll|reroll-discard")
_MAY_DRAW_DICE = re.compile(r"""dice-formula|["'\s=]roll["'\s]""")
_TERM = re.compile(r'"faces\\*": ?[0-9].{0,1000}?"results\\*": ?\[ ?\{')
_READ = ("rolls", "roll", "content", "flavor")


def hand_of(message: dict[str, Any]) -> Hand:
    """Return all the dice of a Foundry message.

    The stored dice come first, since the first release imported those alone.
    """
    hand = Hand()
    try:
        stored = message.get("rolls") or message.get("roll") or []
        for roll in map(chat.decoded, stored if isinstance(stored, list) else [stored]):
            if roll is not None:
                _take(roll, hand)
        _take_html(message, hand)
    except Unreadable as fault:
        return Hand(left_out=[fault.reason])
    if not (hand.throws or hand.left_out) and _has_dice_elsewhere(message):
        hand.left_out.append("module")
    return hand


def _take(roll: object, hand: Hand) -> None:
    if not isinstance(roll, dict):
        raise Unreadable
    dice: list[Die] = []
    for term in chat.objects_in(roll):
        if term.get("class") in _FACELESS:
            hand.left_out.append("coin")
        elif "faces" in term:
            dice += chat.dice_of(term["faces"], term.get("results"), "result")
    hand.add(roll.get("formula"), dice)


def _take_html(message: dict[str, Any], hand: Hand) -> None:
    """Add the dice that are only in a message's HTML.

    Beside stored dice, those that are drawn are the same ones, but for a discarded roll.
    """
    for key in ("content", "flavor"):
        html, has_dice = chat.text_in(message.get(key)), bool(hand.throws)
        if not (_ADDS_DICE.search(html) or (not has_dice and _MAY_DRAW_DICE.search(html))):
            continue
        from ledger.vtt.foundry_cards import Card  # only these messages need an HTML parser

        if html.count("<") > chat.MOST_TAGS:
            hand.left_out.append("size")
            continue
        card = Card(html)
        if not has_dice:
            card.take_drawn(hand)
        for roll in card.inline_rolls():
            with hand.apart():
                _take(chat.decoded(roll), hand)
        if has_dice:
            with hand.apart():
                card.take_discarded(hand)


def _has_dice_elsewhere(message: dict[str, Any]) -> bool:
    """Return whether a module's own data holds dice.

    They may be copies of another message's, so they are reported and not imported.
    """
    rest = {key: value for key, value in message.items() if key not in _READ}
    return any(
        ("faces" in part and part.get("results")) or any(map(_spells_dice, part.values()))
        for part in chat.objects_in(rest)
    )


def _spells_dice(value: object) -> bool:
    texts = value if isinstance(value, list) else [value]
    return any(isinstance(text, str) and _TERM.search(text) for text in texts)
