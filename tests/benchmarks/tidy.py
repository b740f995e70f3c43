"""A Drama campaign with no slip, no secret and a fixed cast. Each entry of play moves a pool."""

import random

CHARACTERS = 30
SESSION_LENGTH = 400


def lines(entries, npcs=0):
    """One line for each entry after the first. The same arguments give the same lines."""
    dice = random.Random(1)
    cast = [f"Hero{number:02}" for number in range(CHARACTERS)]
    cast += [f"Extra{number:03}" for number in range(npcs)]
    drama, damage = dict.fromkeys(cast, 10), dict.fromkeys(cast, 0)
    for name in cast:
        npc = " --npc" if name.startswith("Extra") else ""
        yield f"character add {name}{npc} drama=10 Force=4 Dextérité=3 Constitution=3 Acrobatie=2"
    for played in range(entries - 1 - len(cast)):
        name, kind = dice.choice(cast), dice.randrange(4)
        if played % SESSION_LENGTH == 0:
            yield "session start"
        elif kind == 0 and drama[name]:
            drama[name] -= 1
            yield f"roll {name} Dextérité Acrobatie --heroic --dice {dice.randint(1, 10)}"
        elif kind <= 1:
            drama[name] += 1
            yield f"gain {name} drama 1"
        elif kind == 2 and damage[name]:
            amount = dice.randint(1, damage[name])
            damage[name] -= amount
            yield f"heal {name} {amount}"
        else:
            amount = dice.randint(1, 8)
            damage[name] += amount
            yield f"hurt {name} {amount}"
