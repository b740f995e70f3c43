"""Loads Typst and its fonts, runs a layout on data, and finds the characters that no font has."""

import json
import re
from pathlib import Path
from types import ModuleType
from typing import Any

from ledger.model.refusals import Refused

SYSTEM_FONTS = True
"""Whether this computer's fonts supply what Typst's own lack, such as emoji or Chinese."""
_IN_NO_FONT = "\U0010fffd"
_GLYPH = re.compile(rb'href="#(\w+)')


class Typesetter:
    """Typst with its fonts. Making one raises `Refused` on a computer that has no Typst."""

    def __init__(self) -> None:
        try:
            import typst  # slow to load
        except ImportError:  # it has no build for Windows on ARM
            raise Refused("export.typst") from None
        self._typst: ModuleType = typst
        self._fonts = typst.Fonts(include_system_fonts=SYSTEM_FONTS)

    def run(self, layout: Path, data: object, **options: object) -> Any:
        """Return what a `.typ` file makes of `data`: bytes, or a list of them for several pictures.

        The layout reads `data` as JSON from `sys.inputs.data`. `options` are Typst's own.
        """
        inputs = {"data": json.dumps(data)}
        return self._typst.compile(layout, font_paths=self._fonts, sys_inputs=inputs, **options)

    def missing_from_fonts(self, text: str) -> list[str]:
        """Return the characters of a text that no font has, in order and each once.

        Typst gives no warning, and draws the same box for them all. So this draws each character
        alone, and compares it with one that is in no font.
        """
        unusual = [each for each in dict.fromkeys(text) if not each.isascii()]
        layout = Path(__file__).with_name("glyphs.typ")
        pages = self.run(layout, [_IN_NO_FONT, "a", *unusual], format="svg")
        box, _, *drawn = map(_GLYPH.findall, pages)  # with "a", there is always a list of pages
        return [each for each, glyphs in zip(unusual, drawn, strict=True) if glyphs == box]
