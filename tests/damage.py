"""Seeded damage to a played campaign, and what must hold of its salvage."""

import io
import json
import random
from contextlib import suppress
from itertools import groupby

from ledger import Campaign, Refused
from ledger.engine.registry import game_named
from projections import api
from projections.exports import FORMATS
from tests.faults import rows_in
from tests.random_play import Player, main_pool
from tests.support import ask

PAGE = 4096


def played(path, game, entries, seed=0):
    """With slips, amendments and every kind of secret. Each secret text starts with `hush`."""
    player = Player(game, seed)
    rare = (
        "undo|undo|undo|void {past}|hide {past}|reveal {past}|note hush{n} --secret|"
        "note hush{n}|session start|session start|character add hush{n} --npc --known-as Mask{n}|"
        "character set Ben --npc|character set Ben --pc|dispute open {past} unfair|"
        "amend {past} note mended --accept|insert {past} gain Ana {pool} 1 --accept|"
        "gain Ana hushpool 1|note rain --why " + "long " * 190
    ).split("|")
    with Campaign.create(path, game) as campaign:
        campaign.record([*player.definitions(), *player.cast(), "pool add hushpool --secret"])
        while (n := campaign.history().last) < entries:
            past = player.random.randint(max(12, n - 30), max(12, n))
            line = player.random.choice(rare) if player.random.random() < 0.25 else player.line()
            entry = player.enter(campaign, line.format(n=n, past=past, pool=main_pool(game)))
            if entry and line == "note hush{n}":
                campaign.execute(f"hide {entry.number}")
    return path


def _changed(data, chance, masks):
    at = chance.randrange(len(data))
    return data[:at] + bytes([data[at] ^ chance.choice(masks)]) + data[at + 1 :]


def one_bit(data, chance):
    return _changed(data, chance, [1 << n for n in range(8)])


def one_byte(data, chance):
    return _changed(data, chance, range(1, 256))


def twenty_bits(data, chance):
    for _ in range(20):
        data = one_bit(data, chance)
    return data


def zeroed(data, start, size=PAGE):
    return data[:start] + bytes(size) + data[start + size :]


def zeroed_page(data, chance):
    return zeroed(data, chance.randrange(0, len(data), PAGE))


def five_zeroed_pages(data, chance):
    for _ in range(5):
        data = zeroed_page(data, chance)
    return data


def noisy_sector(data, chance):
    start = chance.randrange(0, len(data), 512)
    return data[:start] + chance.randbytes(512) + data[start + 512 :]


def cut_short(data, chance):
    """By up to three pages."""
    return data[: -chance.randint(1, 3 * PAGE)]


def cut_anywhere(data, chance):
    return data[: chance.randrange(len(data) // 10, len(data))]


HARMS = (
    one_bit,
    one_byte,
    twenty_bits,
    noisy_sector,
    zeroed_page,
    five_zeroed_pages,
    cut_short,
    cut_anywhere,
)


def by_entry(path):
    return {n: list(rows) for n, rows in groupby(rows_in(path), lambda row: row.entry)}


def content(rows):
    return [(row.audience, row.topic, row.data) for row in rows]


def shown_to_players(campaign):
    """The public entries, whose balances they see, and the secret words that reach them."""
    history, status = campaign.history(), api.status(campaign, players=True)
    told = json.dumps([status, *api.log(campaign, players=True)])
    words = {word for word in told.replace('"', " ").split() if word.startswith("hush")}
    view = ask(campaign, players=True).narrator.view
    return (
        {n for n in range(1, history.last + 1) if not history.is_secret(n)},
        {key for key, who in view.state().subjects.items() if who.pools},
        {word.strip(".,") for word in words},
    )


class Original:
    def __init__(self, path):
        self.path, self.data, self.entries = path, path.read_bytes(), by_entry(path)
        with Campaign.open(path) as campaign:
            self.public, _, self.words = shown_to_players(campaign)
            self.subjects = campaign.history().state().subjects
            self.npcs = {key for key, who in self.subjects.items() if who.card.npc}

    def wrong_balances(self, campaign):
        """Return the names and pools whose balance in a salvaged campaign is not the original's.

        A pool of which no trace is left has no balance there.
        """
        state = campaign.history().state()
        own = [definition.name for definition in state.defined_pools()]
        return {
            (who.name, pool)
            for who in state.in_play("character")
            if (true := self.subjects.get(who.id))
            for pool in {*who.pools, *own, *game_named(true.card.system).pools}
            if who.pool(pool) != true.pool(pool)
        }

    def trial(self, harm, seed, folder):
        return self.salvage(harm(self.data, random.Random(seed)), folder)

    def salvage(self, data, folder):
        """Returns the outcome and the new file, once it has been held against this one."""
        source, new = folder / "damaged.greffier", folder / "new.greffier"
        source.write_bytes(data)
        new.unlink(missing_ok=True)
        outcome = Campaign.salvage(source, new)
        assert source.read_bytes() == data
        entries = by_entry(new)
        assert outcome.entries == len(self.entries) or outcome.open_end, "a silent loss"
        assert outcome.entries <= len(self.entries)
        for number in range(1, outcome.entries + 1):
            if number < min(outcome.lost, default=number + 1):
                assert entries[number] == self.entries[number]  # and so its receipt matches
            elif number not in outcome.lost:
                assert content(entries[number]) == content(self.entries[number])
        if outcome.is_whole:
            assert entries == self.entries
        else:
            with Campaign.open(new) as campaign:
                assert campaign.verify().ok
                public, balances, words = shown_to_players(campaign)
                named = {(each.name, pool) for each in outcome.doubtful for pool in each.pools}
                assert self.wrong_balances(campaign) <= named
            assert public - self.public <= {outcome.entries + 1}
            assert not balances & self.npcs and words <= self.words
        return outcome, new


def use(path, outcome):
    """All that a GM may go on to do. Only an amendment may be refused, and never for damage."""
    with Campaign.open(path) as campaign:
        audit = ask(campaign).audit()
        assert audit.ok
        findings = list(audit.data()["findings"])
        assert [each["entry"] for each in findings if each["kind"] == "lost"] == outcome.lost
        if outcome.hidden:
            campaign.execute(f"void {outcome.entries + 2}")
        first = max(2, [*outcome.lost, outcome.entries][0])
        lines = (
            f"void {first + 1}",
            f"amend {first} note found",
            f"insert {max(2, first - 3)} round",
        )
        for line in ("", *lines):
            try:
                campaign.execute(f"{line} --accept" if line else "note on")
            except Refused as refusal:
                assert line and refusal.rule.partition(".")[0] not in ("chain", "file"), refusal
        assert ask(campaign).audit().ok
        for players in (False, True):
            queries = ask(campaign, players, "fr" if players else "en")
            for kind in FORMATS:
                queries.export(kind).write(io.BytesIO())
            for report in (
                queries.status(),
                queries.sessions(),
                queries.disputes(),
                queries.cast(),
            ):
                list(report.blocks())
            for number in outcome.lost[:5]:
                with suppress(*[Refused] * players):  # a secret entry
                    list(queries.case_file(number).blocks())
