"""Plausible random play in each game. Many of its lines are refused, as at a real table."""

import random
from contextlib import suppress

from ledger import Refused
from ledger.engine.registry import game_named
from ledger.model.dice import Drawn

_SHEETS = {
    "ardeur": "ardeur={0-6} theme:Combat={1-4} theme:Ruse={1-3} tool:Épée=2 trait:Vive=1 "
    "weakness:Peur={1-2} patron:Lune=1",
    "drama": "drama={0-8} Force={1-4} Dextérité={1-5} Constitution=2 "
    "{|combat-score=11} {|armour=2}",
    "orpheus": "kind={ghost|ghost|glisseur|dormeur|living} nature={Martyr|Martyr|Rebelle} "
    "{|athanor=Alpha} vitalite={2-10} volonte={1-4}/4 rancoeur-level={1-6} rancoeur={0-9} "
    "Force=2 Dextérité={2-4} Vigueur={1-3} Astuce=2 Perception=2 Bagarre=2 Méditation=2 "
    "souillure:Griffes=Bagarre+2,Astuce-1",
    "free": "Force={1-3} Ruse={0-2} {|Vigour=7} {|grit=1}",
}
_OWN_POOLS = (
    "pool add grit --start 3 --reset session",
    "pool add hp --max Vigour --start max --empty fallen",
    "pool add coin --start 4 --min -3 --max 9",
    "pool add Tide --table --max 6 --full flood --reset session",
    "pool add Purse --table --start 5",
)
_MOVES = (
    "move add Defy 2d6+Ruse --band ..6=miss --band 7..=hit --then miss=hp-2 --then hit=grit+1",
    "move add Push (Force)d6t5 --vs 1 --cost grit=1",
    "move add Dare (n)d6kh1 --takes n --band ..n+2=bad --natural 6,6=best --no-dice 2d6kl1"
    " --then bad=hp-d4",
)
_ANY_GAME = """
scene start {|--absent A}
scene end
combat start
round
round
combat end
episode end
note something happens
session end {|--keep-scene}
character set A {Force|Vigour}={1-4}
{spend|gain|lose} A {grit|hp} {1|2|d4|2d6-Force}
mark A {wanted|dazed} {|--until round|--until scene|--until session}
unmark A {wanted|dazed}
pool set grit {--max 4|--max none|--reset scene|--empty spent|--empty none}
{spend|gain|lose} A coin {1-6} {||--as-played}
{spend|gain|lose} {Tide|Purse} {1|2|3|d4}
pay A {B|B|Purse|Tide} {coin|coin|grit} {1-5} {|||--as-played}
pay Purse {A|Tide} coin {1-3}
{pool set coin --min -5|pool set coin --min 1|pool set Tide --max 4|pool set Purse --min -2}
{pool retire coin|pool retire Tide|pool add coin --start -1 --min -2|pool add Tide --table}
"""
_PLAY = {
    "ardeur": """
act A Combat {|Ruse} {|Épée} {|Vive --roll} {|--patron} {|C} --vs {0-9}
act A {Combat|Ruse} {|Épée} {|Peur} {|--supernatural} {|--flaw Peur --mod -1} --against B
act A Combat --against B
react A {Combat|Ruse} {|Épée} {|--zone minus}
react A Combat
react A Ruse
take {drain|drain|nothing|boost C|context C} {||||--target A}
take drain
concede A
context add C A {|MJ}
context end C
trouble A Peur
{spend|gain|lose} A ardeur {1-3} {||--as-played}
rule die {6|8}
""",
    "drama": """
roll A Force Dextérité {|--heroic} {|--difficulty moyen}
attack A Force Dextérité --against B --damage {2-9} {|--type blade} {|--defence Dextérité+2}
initiative A B
heroic A {|--damage}
okay A
twist A {||--override finale}
fury A
{hurt|heal} A {1-15}
die A
revive A {now|episode|season}
{spend|gain|lose} A drama {1-4}
{episode|season} end --award A={1-6}
rule {success-from 9|success-from 10|once-per-round on|once-per-round off}
""",
    "orpheus": """
roll A Force Astuce {|--willpower} {|--against B --defence Force}
attack A unarmed --against B --damage {2-6} {|--lethal} {|--defence parry} {||--ghostly}
initiative A B
declare A 2
{hurt|heal} A {1-3} {|--lethal}
project A {|--end}
horror A Cri {0-4} {|--tap 1}
manifest A {0-2}
prolong A {manifested|Cri}
{benefit|convert|endure|meditate|escape|escape|release} A
give A B {1-3}
rest A {1-17}
tap A {1-3} --for {vitalite|other|souillures|souillure --name Griffes}
power A {dead-eyes|detect|misery|calm|lifeline} B
power A {incorporeal|pass}
{sever|rapine} A B
siphon A B --contact {gaze|kiss} --for {volonte|vitalite,volonte}
{gain|lose} A {vitalite|volonte|rancoeur|rancoeur-level} {1-4}
rule {botch classic|break-levels on|points-per-level 4|opposed-damage net}
""",
    "free": """
roll A {Defy|Push} {|Force} {|+1}
roll A {2d20kh1+Force|4dF+Ruse|(Force)d6+d4-1|3d6kl2} {|--vs 8|--under Force}
roll A d% --under hp
roll A {(Force)d6!+d8r1|max(d4!,Ruse)*2|4d6dl1/2} {|--vs 8}
roll A Dare {Force|Ruse} {|-1}
initiative A B {|--roll d6+Ruse}
{spend|gain|lose} A {grit|hp} {1-3}
move set {Defy|Push} {2d6|2d6+1|--vs 7|--cost none|--cost hp=1}
""",
}
CAST = ("Ana", "Ben", "Cyr", "Dux")


class Player:
    def __init__(self, game, seed):
        self.game = game
        self.random = random.Random(seed)
        self._templates = (_PLAY[game] * 3 + _ANY_GAME).split("\n")
        self._contexts = 0

    def cast(self):
        npcs = ("", "", "--npc", "--npc")
        return [
            self._fill(f"character add {name} {npc} {_SHEETS[self.game]}")
            for name, npc in zip(CAST, npcs, strict=True)
        ]

    def definitions(self):
        return [*_OWN_POOLS, *_MOVES * (self.game == "free")]

    def line(self):
        template = self.random.choice([template for template in self._templates if template])
        one, other = self.random.sample(CAST, 2)
        words = self._fill(template).split()
        if words[:2] in (["context", "add"], ["take", "context"]):
            self._contexts += 1  # a name is never used twice, so it means one context for good
        names = {"A": one, "B": other, "C": f"c{self._contexts}x"}
        return " ".join(names.get(w, w.replace("A=", f"{one}=")) for w in words)

    def enter(self, campaign, line):
        """As `execute`, with seeded dice. `None` if the line is refused."""
        dice = Drawn(lambda sides: self.random.randint(1, sides))
        with suppress(Refused):
            return campaign.submit(line, dice=dice)
        return None

    def _fill(self, template):
        head, brace, rest = template.partition("{")
        if not brace:
            return template
        choices, _, tail = rest.partition("}")
        if "|" in choices:
            return head + self.random.choice(choices.split("|")) + self._fill(tail)
        return head + str(self.random.randint(*map(int, choices.split("-")))) + self._fill(tail)


def main_pool(game):
    return next(iter(game_named(game).pools), "grit")
