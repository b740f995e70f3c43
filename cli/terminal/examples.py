"""Finds and loads the files that ship with Greffier: sample campaigns, and presets of rules."""

import tomllib
from pathlib import Path
from typing import Any

from ledger import Campaign
from ledger.engine.registry import GAMES
from ledger.engine.values import read_choice
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.files import lines_of, read_text


def examples_folder() -> Path:
    """Return the examples' folder: in the package once installed, and beside it in a checkout."""
    here = Path(__file__).resolve().parents[1]
    for folder in (here / "examples", here.parent / "examples"):
        if (folder / "demo.toml").is_file():
            return folder
    raise Refused("file.missing", path=str(here / "examples"))


def presets_of(game: str, lang: str) -> dict[str, Path]:
    """Return the files of a game's presets in one language, by name."""
    files = sorted((examples_folder() / game / "presets" / lang).glob("*.txt"))
    return {file.stem: file for file in files}


def preset_lines(game: str, name: str, lang: str) -> list[str]:
    """Return the lines of the preset with this name, or refuse if there is none."""
    if not (presets := presets_of(game, lang)):
        raise BadUsage("usage.preset", game=game)
    return list(lines_of(read_text(presets[read_choice(name, dict.fromkeys(presets, ""))])))


def demo_plan() -> dict[str, Any]:
    """Return the content of `demo.toml`, which lists the demo's steps."""
    return tomllib.loads(read_text(examples_folder() / "demo.toml"))


def example_sessions(lang: str = "en") -> dict[str, list[Path]]:
    """Return the paths of the session files of each game's sample campaign, by game."""
    folders = {game: examples_folder() / game / ("" if lang == "en" else lang) for game in GAMES}
    found = {game: sorted(folder.glob("session-*.txt")) for game, folder in folders.items()}
    return {game: files for game, files in found.items() if files}


def record_example(game: str, place: Path, title: str, lang: str = "en") -> int:
    """Create a game's sample campaign at `place`, and return its number of entries.

    Its summaries and stars come last, from `retold.txt` beside its sessions.
    """
    preset, sessions = demo_plan()["presets"].get(game), example_sessions(lang)[game]
    lines = preset_lines(game, preset, lang) if preset else []
    for file in (*sessions, *sessions[0].parent.glob("retold.txt")):
        lines += lines_of(read_text(file))
    with Campaign.create(place, game, title, lines=lines) as campaign:
        return campaign.history().last
