"""The session files that come with Greffier: invented campaigns, and presets."""

from pathlib import Path

from ledger.engine.values import read_choice
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.files import lines_of, read_text


def examples_folder() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    here = Path(__file__).resolve().parents[1]
    for folder in (here / "examples", here.parent / "examples"):
        if (folder / "demo.toml").is_file():
            return folder
    raise Refused("file.missing", path=str(here / "examples"))


def presets_of(game: str, lang: str) -> dict[str, Path]:
    files = sorted((examples_folder() / game / "presets" / lang).glob("*.txt"))
    return {file.stem: file for file in files}


def preset_lines(game: str, name: str, lang: str) -> list[str]:
    if not (presets := presets_of(game, lang)):
        raise BadUsage("usage.preset", game=game)
    return list(lines_of(read_text(presets[read_choice(name, dict.fromkeys(presets, ""))])))
