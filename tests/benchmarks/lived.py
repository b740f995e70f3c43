"""A campaign as a table leaves it: slips, secrets, disputes, and a cast that only grows."""

import random
from itertools import count, islice

HEROES = [f"Hero{letter}" for letter in "ABCDEF"]
NEEDLE = "needle"
_SHEETS = {
    "ardeur": ("ardeur=5 theme:Duel=3 tool:Blade=2", "ardeur=900 theme:Brawl=2"),
    "drama": ("drama=5 Force=3 Blade=2 life=40", "Force=2 life=30"),
    "orpheus": ("vitalite=6 volonte=3/6 Force=2 Wits=2", "vitalite=8 Force=2"),
}
POOLS = {"ardeur": "ardeur", "drama": "drama", "orpheus": "volonte"}


def _turn(game, hero, foe, why, dice):
    """Five entries. One of the last two is a loss that an amendment can lessen."""
    if game == "ardeur":
        action = f"act {hero} Duel Blade --against {foe} --why {why}"
        return (
            f"gain {hero} ardeur 4",
            action,
            f"react {foe} Brawl",
            "take drain",
            f"lose {hero} ardeur 3",
        )
    if game == "drama":
        blow = f"attack {hero} Force Blade --against {foe} --damage 4 --dice {dice.randint(1, 10)}"
        return (
            f"gain {hero} drama 1",
            f"heroic {hero}",
            f"{blow} --why {why}",
            f"hurt {hero} 3",
            f"heal {hero} 3",
        )
    faces = ",".join(str(dice.randint(1, 10)) for _ in range(4))
    roll = f"roll {hero} Force Wits --willpower --dice {faces} --why {why}"
    return (
        f"gain {hero} volonte 1",
        roll,
        f"hurt {foe} 1",
        f"lose {hero} vitalite 3",
        f"gain {hero} vitalite 3",
    )


def _all_lines(game, size):
    dice, written, planted = random.Random(1), [], False

    def entered(*lines):
        written.extend(lines)
        return lines

    yield from entered(*(f"character add {hero} {_SHEETS[game][0]}" for hero in HEROES))
    for scene in count():
        foe, place, pool = f"Foe{scene:05}", scene % 10, POOLS[game]
        if not place:
            yield from entered(f"session start Evening{scene // 10}")
        yield from entered(
            f"scene start Place{scene}", f"character add {foe} --npc {_SHEETS[game][1]}"
        )
        for hero in dice.sample(HEROES, 4):
            is_middle = not planted and len(written) > size // 2
            planted |= is_middle
            yield from entered(
                *_turn(game, hero, foe, NEEDLE if is_middle else f"deed{scene}", dice)
            )
        loss = next(
            n
            for n in (len(written), len(written) - 1)
            if written[n - 1].startswith(("lose", "hurt"))
        )
        yield from entered(f"note tale{scene}", f"note plot{scene} --secret")
        told = len(written)
        if place % 2:
            yield from entered(f"gain {foe} {pool} 1 --secret", f"gain {hero} {pool} 2", "undo")
        if place in (3, 8):  # the first line is entry 2
            yield from entered(f"amend {loss + 1} {written[loss - 1][:-1]}2 --accept")
        if place == 6:
            yield from entered(f"hide {told}", f"dispute open {loss + 1} unfair{scene}")
        if place > 2:
            yield from entered(f"character retire {foe}")


def lines(game, entries):
    """One line for each entry after the first. The same arguments give the same lines.

    A session has about 270 entries: 10 scenes, 10 NPCs of whom 3 never leave, 15 secrets, 5 undos,
    2 amendments, a hide and a dispute. One reason, halfway, is `NEEDLE`.
    """
    return islice(_all_lines(game, entries), entries - 1)
