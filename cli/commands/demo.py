"""The `demo` command: creates the sample campaigns, then shows a dispute being settled in one."""

from contextlib import chdir, closing, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from cli.commands.dispatch import run
from cli.terminal import options
from cli.terminal.app import SUFFIX, App
from cli.terminal.examples import demo_plan, example_sessions, record_example
from cli.terminal.screen import out
from ledger import Campaign
from ledger.model.refusals import refusing_os_errors
from ledger.notation.tokens import split
from projections import api
from projections.language.blocks import Line
from projections.language.catalogue import Words


@options.command
@options.option("keep", "garder", options.PATH)
def demo(app: App, keep: str | None) -> int:
    """Run the demonstration, in a temporary folder or in the one given to `--keep`."""
    if keep is not None:
        with refusing_os_errors(Path(keep)):
            Path(keep).mkdir(parents=True)
    with TemporaryDirectory() if keep is None else nullcontext(keep) as folder:
        code = _show_in(Path(folder), app.words)
    out().show([Line(), Line(app.words("demo.gone" if keep is None else "demo.kept", folder=keep))])
    return code


def _show_in(folder: Path, words: Words) -> int:
    plan, games = demo_plan(), example_sessions(words.lang)
    with chdir(folder):
        out().say(words("demo.opening"), "title")
        for game, sessions in games.items():
            title = words(f"demo.title.{game}")
            entries = record_example(game, Path(_file_of(game)), title, words.lang)
            facts = {"title": title, "sessions": len(sessions), "entries": entries}
            out().say(words("demo.recorded", file=_file_of(game), **facts))
        facts = _the_dispute(**plan["dispute"])
        for step in plan["steps"]:
            out().show([Line(), Line(words(f"demo.step.{step['title']}"), "title")])
            for command in step["lines"]:
                if code := _type(step["campaign"], words(f"demo.line.{command}", **facts), words):
                    return code
        return max(_type(game, words("demo.line.html", game=game), words) for game in games)


def _file_of(game: str) -> str:
    return f"{game}{SUFFIX}"


def _the_dispute(campaign: str, character: str) -> dict[str, object]:
    """Return the values that the demo's lines need.

    They are the entry that made the character hors-jeu, the entry after the note that nobody
    followed up, and a receipt.
    """
    with Campaign.open(_file_of(campaign)) as played:
        spell = next(spell for spell in api.hors_jeu(played) if spell["character"] == character)
        notes = [entry for entry in api.log(played) if entry["verb"] == "note"]
        note = max(entry["entry"] for entry in notes if entry["entry"] < spell["entry"])
        return {"out": spell["entry"], "missed": note + 1, "receipt": played.receipt()}


def _type(game: str, line: str, words: Words) -> int:
    """Print a command as if it had been typed, run it, and return its exit code."""
    out().show([Line(), Line(f"$ greffier -f {_file_of(game)} {line}", "heading")])
    with closing(App(_file_of(game), words.lang)) as app:
        return run(app, split(line))
