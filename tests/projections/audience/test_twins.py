"""The promise itself: two campaigns that differ only in their secrets look the same to players.

What is whispered to the second PC is among those secrets. The first PC is whispered the same things
in both, and is the third reader.
"""

import io
import json
import re
import zipfile
from datetime import datetime
from itertools import zip_longest
from random import Random
from types import SimpleNamespace

import pytest

from ledger import Campaign, Refused
from ledger.engine.registry import GAMES
from ledger.model.dice import Drawn
from ledger.model.remarks import DisputeOpened
from ledger.notation.tokens import join
from ledger.writing.submission import Submission
from projections.audience import Reader
from projections.exports import FORMATS, TELLS_THE_STORY
from projections.language.refusals import describe
from projections.queries import Queries
from tests.projections.exports.books import Book
from tests.random_play import CAST, Player, main_pool
from tests.support import ask

PCS, NPCS, UNKNOWN, MASKED = (5, 6), (7, 8), 9, 10
"""Their entries, after two pools and a secret one."""
# What docs/secrets.md lists: hashes, and roughly how much was withheld. And the time of day.
NOISE = (
    r"[0-9a-f]{32}[-0-9a-f]*|[0-9]{4}-[0-9-]{5}[T ][0-9:+-]+|[0-9]{2}:[0-9]{2}|\\\"size\\\":[0-9]+"
)


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    """The replay page keeps equal sentences once, so its layout depends on when a minute ends."""
    clock = SimpleNamespace(now=lambda: datetime(2026, 1, 1, 20))
    monkeypatch.setattr("ledger.writing.batch.datetime", clock)


class Twin:
    """One of the two. `own` draws whatever is secret, and the script is the same for both."""

    def __init__(self, path, game, own):
        self.campaign, self.game, self.own = Campaign.create(path, game, "Title"), game, Random(own)
        self.pool = main_pool(game)

    def word(self):
        return f"w{self.own.randrange(10**6)}"

    def secret_pool(self):
        """Every character has a balance in it, and a status, which each scene brings back."""
        self.hidden, most = self.word(), self.own.randint(1, 9)
        settings = f"--max {most} --start max --reset scene --full {self.word()}"
        return f"pool add {self.hidden} {settings} --secret"

    def name(self, key):
        known = self.campaign.scope().state.subjects.get(key)
        return join([known.name]) if known else "Nobody"

    def npc(self, line):
        """With a hidden score, and a balance too large for its size to show in play."""
        balance = f"{self.pool}={self.own.randint(500, 900)}"
        kept = re.sub(rf"{self.pool}=\S+", "", line)
        return f"{kept} {balance} {self.word()}={self.own.randint(1, 9)}"

    def behind_the_screen(self, pc, npc):
        """Any line that changes nothing for players."""
        return self.own.choice(
            (
                f"note {self.word()}",
                f"gain {self.name(npc)} {self.pool} {self.own.randint(1, 9)}",
                f"character set {self.name(pc)} Luck={self.own.randint(1, 5)}",
                f"character set {self.name(npc)} {self.word()}=1",
                f"character rename {self.name(pc)} {self.word()}",
                f"character rename {self.name(npc)} {self.word()}",
                f"character add {self.word()} --npc",
                f"mark {self.name(pc)} {self.word()}",
                "rule die 17" if self.game != "ardeur" else "rule botch classic",
            )
        )

    def line(self, step, played):
        kind, pc, npc, past, number = step
        names = dict(zip(CAST, map(self.name, (*PCS, NPCS[0], npc)), strict=True))
        play = re.sub("|".join(CAST), lambda name: names[name[0]], played)
        following = self.campaign.history().last + 1
        heard, unheard = (
            f"--whisper {self.name(PCS[0])}",
            ("--secret", f"--whisper {self.name(PCS[1])}"),
        )
        return {
            "play": [play],
            "secret": [f"{self.behind_the_screen(pc, npc)} --secret --why {self.word()}"],
            "secret play": [f"{play} --secret --why {self.word()} --by {self.word()}"],
            "secret pool": [f"lose {self.name(pc)} {self.hidden} {self.own.randint(1, 3)}"],
            "same value": [f"character set {self.name(pc)} Luck={number}"],
            "npc": [f"character set {self.name(npc)} Wit={self.own.randint(1, 2)}"],
            "rename": [
                f"character rename {self.name(self.own.choice((UNKNOWN, MASKED)))} {self.word()}"
            ],
            "aside": [
                f"scene start {self.word()} --aside",
                self.behind_the_screen(pc, npc),
                "scene start Next",
            ],
            "whisper": [f"{self.behind_the_screen(pc, npc)} {self.own.choice(unheard)}"],
            "whispered play": [f"{play} {heard}"],
            "revealed": [
                f"note {self.word()} --secret",
                f"reveal {following} --to {self.name(PCS[1])} --why {self.word()}",
                self.own.choice((f"hide {following}", f"star {following}")),
            ],
            "cut": [f"cut Place{number}", play, "cut"],
            "cut aside": [
                f"cut {self.word()} --aside {self.own.choice(unheard)}",
                self.behind_the_screen(pc, npc),
                f"cut Cellar --aside {heard}",
                f"mark {self.name(pc)} damp{following}",
                "cut",
                f"note {self.word()}",
                "cut Hall",
            ],
            "withdrawn": [f"note {self.word()} {heard}", "undo --hide"],
            "session": [f"session start {self.word()} --secret"],
            "regret": [f"note {self.word()}", "undo --hide"],
            "comment": [f'note "It rains" # {self.word()}'],
            "dispute": [f"dispute open {past} {self.word()} --secret"],
            "secret amend": [f"amend {past} note {self.word()} --secret --accept"],
            "secret insert": [f"insert {past} note {self.word()} --secret --accept"],
            "verdict": [
                f"gain {self.name(pc)} grit 2",
                f"dispute open {following} unfair",
                f"correct {past} {self.name(pc)} {self.hidden} 1 --why {self.word()} --secret",
                f"reassign {following} --to {self.name(sum(PCS) - pc)} --accept",
                f"dispute settle {following} overturned",
            ],
            "entrance": [
                f"character add {self.word()} --npc --secret --known-as Figure{following}",
                f"character set Figure{following} {self.word()}=1 --secret",
                f"enter Figure{following}",
            ],
            "star": [f"star {past}", f"summary {self.word()} --secret"],
            "summary": [f"summary Public{number}", f"unstar {past} --secret"],
            "reroll": [play, "undo", play],
            "undo": ["undo"],
            "void": [f"void {past} --accept"],
            "insert": [["insert", str(past), play, "--accept"]],
        }[kind]

    def accepts(self, line, seed):
        try:
            Submission(line, dice(seed), None, "").fill(self.campaign.begin())
        except Refused:
            return False
        return True


def dice(seed):
    chance = Random(seed)
    return Drawn(lambda sides: chance.randint(1, sides))


KINDS = [
    *["play"] * 9,
    *["secret"] * 4,
    "secret play",
    "secret pool",
    "same value",
    "npc",
    "rename",
    "aside",
    "whisper",
    "whispered play",
    "revealed",
    "cut",
    "cut aside",
    "withdrawn",
    "session",
    "regret",
    "comment",
    "dispute",
    "verdict",
    "verdict",
    "reroll",
    "star",
    "entrance",
    "summary",
    "secret amend",
    "secret insert",
    "undo",
    "undo",
    "void",
    "insert",
]


def play_both(twins, player, turns=70):
    cast = player.cast()
    for twin in twins:
        *pcs, one, other = cast
        others = f"{twin.word()} --secret", f'{twin.word()} --known-as "the stranger"'
        strangers = [other.replace("Dux", who) for who in others]
        grit, hp, *moves = player.definitions()
        npcs = map(twin.npc, (one, other, *strangers))
        twin.campaign.record([grit, hp, twin.secret_pool(), *pcs, *npcs, *moves])
    chance = player.random
    for turn in range(turns):
        past = chance.randint(MASKED, twins[0].campaign.history().last) + 1
        kind, npc = chance.choice(KINDS), chance.choice((NPCS[1], UNKNOWN, MASKED))
        step, played = (kind, chance.choice(PCS), npc, past, chance.randint(1, 5)), player.line()
        if kind == "undo" and turn < 10:
            continue
        for lines in zip(*(twin.line(step, played) for twin in twins), strict=True):
            if not all(twin.accepts(line, turn) for twin, line in zip(twins, lines, strict=True)):
                break
            for twin, line in zip(twins, lines, strict=True):
                twin.campaign.submit(line, dice=dice(turn))


def shown(report):
    blocks = [
        block._replace(rows=list(block.rows)) if hasattr(block, "rows") else block
        for block in report.blocks()
    ]
    return [
        shown(SimpleNamespace(blocks=lambda b=b: b.blocks)) if hasattr(b, "blocks") else b
        for b in blocks
    ]


def as_text(export):
    out = io.BytesIO()
    export.write(out)
    if export.kind == "xlsx":
        book = zipfile.ZipFile(out)
        return [book.read(part).decode() for part in book.namelist() if part.startswith("xl/")]
    if export.kind == "pdf":
        return Book(out.getvalue()).everything()
    if export.kind == "jsonl":
        rows = map(json.loads, out.getvalue().splitlines()[1:])
        return [
            json.dumps([row["entry"], row["topic"], row["data"]]) for row in rows if "data" in row
        ]
    return out.getvalue().decode().splitlines()


def everything(campaign, players, pc=0):
    """Each view and export, by name."""
    who, history = Reader("players" if players else "gm", "en", pc), campaign.history()
    reader, last = Queries(history, who), history.last
    numbers, sessions = range(1, last + 1), range(reader.narrator.view.session + 1)
    disputed = {event.entry for _, event, _ in campaign.history().events(DisputeOpened)}
    reports = {
        "status": [lambda n=n: Queries(history, who, n).status() for n in (*numbers[::5], last)],
        "log": [reader.log, lambda: reader.log(grep="w"), lambda: reader.find(["w"])],
        "explain": [lambda n=n: reader.explain(n) for n in numbers],
        "case file": [lambda n=n: reader.case_file(n) for n in numbers[::9]],
        "register": [lambda name=name: reader.register(name) for name in (*CAST, "w", "the")],
        "the rest": [
            reader.rules,
            reader.sessions,
            reader.disputes,
            reader.changes,
            lambda: reader.changes(CAST[0]),
            *(lambda n=n: reader.verdict(n) for n in sorted(disputed)),
            lambda: reader.dice(None, None, None),
            lambda: reader.debts(),
            lambda: reader.hors_jeu(),
        ],
        "recap": [reader.recap, *(lambda n=n: reader.recap(n) for n in sessions)],
        "replay": [
            lambda n=n, story=story: reader.replay(n, story=story)
            for n in sessions
            for story in (False, True)
        ],
    }
    assert players or disputed
    seen = {
        name: [line for query in queries for line in answers(query, reader)]
        for name, queries in reports.items()
    }
    for kind in FORMATS.keys() - ({"jsonl"} if pc else set()):
        for story in (False, True) if kind in TELLS_THE_STORY else (None,):
            seen[kind, story] = as_text(reader.export(kind, story=story))
    seen["brief book"] = as_text(reader.export("pdf", brief=True))
    return {name: [re.sub(NOISE, "", line) for line in lines] for name, lines in seen.items()}


def answers(query, reader):
    try:
        yield from map(repr, shown(query()))
        data = query().data() if hasattr(query(), "data") else {}
    except Refused as refusal:
        yield describe(refusal, reader.narrator.words)
    else:
        yield from map(json.dumps, [data] if isinstance(data, dict) else data)


def test_players_cannot_tell_two_short_ones_apart(tmp_path):
    twins = [Twin(tmp_path / f"{own}.greffier", "drama", f"0-{own}") for own in (0, 1)]
    play_both(twins, Player("drama", 0), turns=6)
    one, other = (ask(twin.campaign).status().data()["characters"] for twin in twins)
    assert one != other
    one, other = (everything(twin.campaign, players=True) for twin in twins)
    assert one == other
    for twin in twins:
        twin.campaign.close()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_players_cannot_tell_them_apart_and_the_gm_always_can(game, seed, tmp_path):
    twins = [Twin(tmp_path / f"{own}.greffier", game, f"{seed}-{own}") for own in (0, 1)]
    play_both(twins, Player(game, seed))
    assert twins[0].campaign.history().last > 60
    one, other = (everything(twin.campaign, True, PCS[0] * (seed % 2)) for twin in twins)
    for name in one:
        for mine, theirs in zip_longest(one[name], other[name]):
            assert mine == theirs, name
    if not seed:  # each comparison can fail
        logs = [
            [each["text"] for each in Queries(history, Reader("players", "en", pc)).log().data()]
            for history in (twin.campaign.history() for twin in twins)
            for pc in (0, *PCS)
        ]
        assert logs[0] != logs[1] == logs[4] and logs[2] != logs[5]
        one, other = (everything(twin.campaign, players=False) for twin in twins)
        assert [name for name in one if one[name] == other[name]] == []
    for twin in twins:
        twin.campaign.close()
