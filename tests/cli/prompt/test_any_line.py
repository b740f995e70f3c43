"""Any line gives a result or a clear refusal, in both languages, and never a traceback."""

import io
import os
import shutil
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from random import Random

import pytest

from cli.commands import dispatch
from cli.prompt.loop import PromptApp
from cli.terminal.app import App
from cli.terminal.directory import LISTED, LISTINGS
from cli.terminal.errors import refusal_report
from ledger import Refused
from ledger.engine.fields import aliases
from ledger.engine.registry import GAMES, commands_of
from ledger.model.dice import Drawn
from ledger.notation.forms import form_of
from ledger.notation.tokens import join, split_unfinished
from projections.assist.completion import offers
from projections.assist.vocabulary import Vocabulary
from projections.language.catalogue import LANGUAGES
from tests.support import games, long_cases

SEEDS = range(int(os.environ.get("GREFFIER_SEEDS", "1")))

HOSTILE = [
    *("", " ", "0", "-1", "−1", "+0", "007", "1000000", "-1000000", "1000001", "9" * 5000),
    *("1.5", "1e9", "nan", "inf", "²", "٣", "#", "#0", "@", "@0", "@1", "@x", "@" + "9" * 30),
    *("-", "--", "=", ":", "+", ",", "a=", "=1", "a:=1", ":a=1", "a=b=c", "1,,2", "1," * 200),
    *("{", "{0}", "{name}", "%s", "\\", "'", '"', "«", "\x00", "\x1b[2J", "a\nb", "\udcff"),
    *("\u202e", "\u0301", "ß", "İ", "ﬁ", "🎲", "雪" * 101, "x" * 10_001, "MJ", "None", "--json"),
    *("31/02/2026", "0000-01-01", "9999-12-31", "theme:=1", "score:1=1", "volonte=9/1", "d0"),
]
# These make files, wait for keys, or take seconds. Their arguments are tested beside them.
LEFT_OUT = {"init", "demo", "play", "backup", "restore", "speed", "step", "output"}


class Typist:
    """Follows the real grammar most of the time, so that lines get past the parser."""

    def __init__(self, seed, evening):
        self.random, self.evening = Random(seed), evening

    def writing(self, game):
        pick = self.random.choice
        rule_set = pick([game] * 6 + ["table"] * 3 + [pick(list(GAMES))])
        command = pick(commands_of(rule_set))
        words = [rule_set] if rule_set in GAMES and self.sometimes(0.3) else []
        words += pick([command.verb, *aliases(command.french)]).split()
        form = form_of(command)
        for parameter in (*form.arguments, *form.options):
            if self.sometimes(0.98 if parameter.required else 0.12 if parameter.names else 0.7):
                for _ in range(pick([1, 1, 2, 3]) if parameter.many else 1):
                    words += [f"--{pick(parameter.names)}"] if parameter.names else []
                    words += [self.value(parameter.kind.name, words)] if parameter.kind else []
        return words

    def reading(self, _):
        listing = self.random.choice([LISTINGS[name] for name in LISTINGS if name not in LEFT_OUT])
        words = self.random.choice([listing.name, listing.french or listing.name]).split()
        for parameter in listing.load().params:
            if parameter.name not in LEFT_OUT and self.sometimes(
                0.95 if parameter.required else 0.3
            ):
                name = self.random.choice(parameter.opts)
                words += [name] if name.startswith("-") else []
                if not getattr(parameter, "is_flag", False):
                    words.append(self.value(parameter.type.name, words))
        return words

    def value(self, kind, words):
        pick, number = self.random.choice, self.random.randint
        if kind == "path":
            return pick(["gone.txt", ".", "", "\x00", "\udcff", "x" * 5000, self.evening.place])
        if self.sometimes(0.12):
            return pick(HOSTILE)
        vocabulary = Vocabulary(self.evening.words, self.evening.campaign.scope())
        known = [o.text for o in offers(words, "", vocabulary) if not o.text.startswith("--")]
        match kind:
            case "number" | "setting" if not known:
                return str(number(-1, 9))
            case "faces":
                return ",".join(str(number(0, 10)) for _ in range(pick([1, 1, 2, number(1, 8)])))
            case "entry":
                return str(number(0, vocabulary.scope.history.last + 1))
            case "line":
                return join(self.writing(vocabulary.system))
            case "pair" | "award":
                key = pick(known or ["die=", "botch="])
                return key + "Neuf=" * key.endswith(":") + pick([str(number(0, 9)), pick(HOSTILE)])
        return pick(known or [f"Mot{number(1, 30)}", "2", "14 mars 2026"])

    def mangled(self, game):
        letters = list(join(self.random.choice([self.writing, self.writing, self.stray])(game)))
        for _ in range(self.random.randint(1, 4)):
            start = self.random.randint(0, len(letters))
            stray = self.random.choice([chr(self.random.randrange(0x3000)), *HOSTILE, *' "«»-='])
            letters[start : start + self.random.randint(0, 3)] = stray
        return "".join(letters)

    def stray(self, _):
        return self.random.choices([*HOSTILE, "help", "aide", "--help", "status", *GAMES], k=3)

    def sometimes(self, chance):
        return self.random.random() < chance


@pytest.fixture
def evening(examples, game, seed, tmp_path, monkeypatch):
    """The example campaign at a prompt, where each refusal is worded in every language."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ledger.model.dice.Drawn.__init__.__defaults__", seeded_dice(seed))
    report = dispatch.report

    def checked_report(app, refusal, as_json):
        assert refusal.rule != "internal.error"
        for lang in LANGUAGES:
            with closing(App(app.place, lang)) as reader:
                cause, *_ = refusal_report(reader, refusal).blocks()
                assert refusal.rule in cause.text
                assert refusal_report(reader, refusal).data()["message"]
        return report(app, refusal, as_json)

    monkeypatch.setattr("cli.commands.dispatch.report", checked_report)
    monkeypatch.setattr("cli.prompt.loop.report", checked_report)
    place = str(shutil.copy(examples[game], tmp_path))
    with closing(
        PromptApp(place, LANGUAGES[(seed + list(GAMES).index(game)) % 2], dispatch.run)
    ) as opened:
        yield opened


def seeded_dice(seed):
    random = Random(seed)
    return (lambda sides: random.randint(1, sides), *Drawn.__init__.__defaults__[1:])


def is_accepted(evening, line):
    """Enters the line, which must be answered with harmless text, and write nothing if refused."""
    refusals, tip = evening.refusals, evening.campaign.history().tip
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    try:
        with redirect_stdout(out), redirect_stderr(err):
            evening.enter(line)
    except Exception as error:
        error.add_note(f"the line was {line[:300]!r}")
        raise
    out.flush()
    shown = out.buffer.getvalue() + err.buffer.getvalue()
    assert b"\x1b" not in shown or b"xlsx" in line.encode(errors="replace"), line
    if evening.refusals > refusals:
        assert shown, line
        assert "\n" in line or "\r" in line or evening.campaign.history().tip == tip, line
    return evening.refusals == refusals


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", games("ardeur"))
class TestAnyLine:
    @pytest.mark.long
    def test_built_from_the_grammar(self, evening, game, seed):
        typist = Typist(seed, evening)
        written = read = 0
        for turn in range(350):
            written += is_accepted(evening, join(typist.writing(game)))
            if turn % 4 == 0:
                read += is_accepted(evening, join(typist.reading(game)))
        assert written > 30 and read > 15  # else only the parser would have been tried
        for entry in evening.live.recent:
            assert is_accepted(evening, f"explain {entry.number}")
        assert is_accepted(evening, "audit") and is_accepted(evening, "verify")

    @pytest.mark.parametrize("count", [25, *long_cases(300)])
    def test_mangled(self, evening, game, seed, count):
        typist = Typist(seed, evening)
        for _ in range(count):
            line = typist.mangled(game)
            is_accepted(evening, line)
            with suppress(Refused):
                before, typed, _ = split_unfinished(line[: typist.random.randint(0, len(line))])
                offers(
                    before, typed, Vocabulary(evening.words, evening.campaign.scope(), (), LISTED)
                )
        assert is_accepted(evening, "verify")
