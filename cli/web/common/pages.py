"""Renders templates, and gathers the styles and scripts. Some are shared with the replay page."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment
from markupsafe import Markup

from projections.assist.actions import Values, start
from projections.exports.html.page import concatenated, templates
from projections.exports.html.passages import Run, runs_in
from projections.language.catalogue import Words
from projections.language.screen_words import ScreenWords

_HERE = Path(__file__).parent
_SHARED_STYLES = ("base", "story", "dice", "explanation")
_OWN_STYLES = (
    *("frame", "controls", "cards", "panel", "sheets", "pages", "play"),
    *("register", "disputes", "past", "replay"),
)
_SHARED_SCRIPTS = ("dom", "memory", "theme")

words_in = cache(ScreenWords)


def render(template: str, words: Words, **facts: Any) -> str:
    """Render a template in the language of `words`."""
    return _environment(words.lang).get_template(template).render(**facts)


def part(words: Words, macro: str, *facts: Any) -> Markup:
    """Render one template macro with these arguments. `macro` is written `FILE.NAME`."""
    file, _, name = macro.partition(".")
    module = _environment(words.lang).get_template(f"{file}.html").module
    return Markup(getattr(module, name)(*facts))


def digest(html: str) -> str:
    """Return a short hash of some HTML, by which a page can tell that it has changed."""
    return sha256(html.encode(errors="replace")).hexdigest()[:12]


@cache
def assets() -> dict[str, str]:
    """Return the text of each style sheet and script, by name. None comes from another host."""
    own = (_HERE / "static" / f"{name}.css" for name in _OWN_STYLES)
    shared = concatenated("scripts/{}.js", _SHARED_SCRIPTS)
    return {
        "style.css": "\n".join([concatenated("styles/{}.css", _SHARED_STYLES), *map(_text, own)]),
        "dark.css": concatenated("styles/{}.css", ["dark"]),
        "shared.js": f"{shared}\nexport {{ byId, element, recall, remember, changeTheme }};\n",
        **{path.name: _text(path) for path in (_HERE / "static").glob("*.js")},
    }


@cache
def _environment(lang: str) -> Environment:
    environment = templates(_HERE / "templates")
    environment.auto_reload = False
    environment.globals.update(words=words_in(lang), start=start, runs=_runs)
    environment.filters.update(query=_query, opening=_opening)
    environment.filters.update(kind=lambda block: type(block).__name__)
    return environment


def _query(values: Values) -> str:
    return urlencode(values, doseq=True)


def _runs(text: str, hues: dict[str, int], linked: bool) -> Iterator[Run]:
    unbroken = text.replace(" : ", "\xa0: ").replace(" ; ", "\xa0; ")  # in French
    return runs_in(unbroken, hues, lambda _: linked)


def _text(path: Path) -> str:
    return path.read_text("utf-8")


def _opening(clause: str) -> str:
    """Capitalise a clause, unless it begins with the name of a file."""
    return clause if {".", "/"} & {*clause.partition(" ")[0]} else clause[:1].upper() + clause[1:]
