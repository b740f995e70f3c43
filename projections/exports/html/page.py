"""Renders the HTML export's template, with its styles and its script inline."""

import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from projections.language.catalogue import Words
from projections.language.safe_text import inert

_HERE = Path(__file__).parent
_STYLES = (
    *("base", "story", "dice", "explanation", "cast", "charts", "controls"),
    *("phone", "landscape", "print"),
)
_SCRIPTS = (
    *("dom", "common", "memory", "theme", "tracks", "explanation", "cast", "charts"),
    *("folds", "search", "scrolling", "timeline", "views", "history", "main"),
)
"""They become one module, so each may use what those before it declare."""


def render(words: Words, **facts: object) -> Iterable[str]:
    """Return the HTML export as a stream of text, with its styles and its script inline."""
    styles = concatenated("styles/{}.css", _STYLES)
    dark = concatenated("styles/{}.css", ["dark"])
    script = concatenated("scripts/{}.js", _SCRIPTS)
    environment = templates()
    environment.filters["json"] = _json
    environment.globals.update(words=words, **facts)
    return environment.get_template("page.html").generate(
        styles=styles, dark=dark, script=script, policy=_policy(script, styles, dark)
    )


def templates(*others: Path) -> Environment:
    """Return a Jinja environment that escapes every value. `others` are more template folders."""
    return Environment(
        loader=FileSystemLoader([*others, _HERE / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_inert,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def concatenated(pattern: str, names: Iterable[str]) -> Markup:
    """Return the contents of several of the page's style or script files, joined in order."""
    return Markup("\n".join((_HERE / pattern.format(name)).read_text("utf-8") for name in names))


def _policy(script: str, *styles: str) -> str:
    """Return a Content Security Policy that allows only our script and styles, and no fetching."""
    return (
        f"default-src 'none'; script-src {_hash(script)}; "
        f"style-src {' '.join(map(_hash, styles))}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _inert(value: object) -> object:
    return inert(value) if type(value) is str else value


def _json(data: object) -> Markup:
    """Return JSON that is safe inside a script element, which only `<` can end.

    Jinja's `tojson` would spend six bytes on each accent.
    """
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))
