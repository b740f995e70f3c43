"""The `jsonl` archive: a header line, then a line for each row, or for a hidden one's digest."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from ledger.notation.files import unusable
from ledger.records import Model
from ledger.refusals import Refused
from ledger.storage.chain import FORMAT, Audience, Row, Tip, digest_of

_TAG = "greffier-archive"
Hex16 = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Hex32 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Header(Model):
    """The first line. `rows` counts the lines after it, so that a cut file is noticed."""

    format: Literal["greffier-archive"]
    version: Literal[1]
    campaign: Hex16
    view: Literal["gm", "players"]
    entries: int
    rows: int


class Sealed(Model):
    position: int
    entry: int
    audience: Audience
    link: Hex32


class Shown(Sealed):
    """`data` holds the stored bytes, a JSON object, as a string."""

    topic: str
    salt: Hex16
    data: str

    def row(self, campaign: str) -> Row:
        seal = bytes.fromhex(self.salt), bytes.fromhex(self.link)
        place = self.position, self.entry, self.audience
        return Row(campaign, *place, self.topic, *seal, self.data.encode())


class Withheld(Sealed):
    """All that the players' archive has of a row that they may not see."""

    digest: Hex32


def archive_lines(
    campaign: str, tip: Tip, rows: Iterable[Row], shown: Callable[[Row], bool] | None = None
) -> Iterator[str]:
    """The players' archive if `shown` is given, else the whole one."""
    view = "players" if shown else "gm"
    header = {"format": _TAG, "version": FORMAT, "campaign": campaign, "view": view}
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    yield encode(header | {"entries": tip.entry, "rows": tip.position})
    for row in rows:
        line: dict[str, object] = {
            "position": row.position,
            "entry": row.entry,
            "audience": row.audience,
        }
        if shown is None or shown(row):
            line |= {"topic": row.topic, "data": row.data.decode(), "salt": row.salt.hex()}
        else:
            line["digest"] = digest_of(row.salt, row.topic, row.data).hex()
        line["link"] = row.link.hex()
        yield encode(line)


def read_archive(path: Path) -> tuple[Header, Iterator[Shown | Withheld | None]]:
    """The header, then each line; `None` for one that cannot be read."""
    lines = _lines(path)
    try:
        opening = json.loads(next(lines, ""))
        if opening["format"] == _TAG and opening["version"] > FORMAT:
            raise Refused("file.newer", path=str(path), version=opening["version"], known=FORMAT)
        return Header.model_validate(opening), map(_sealed, lines)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Refused("archive.foreign", path=str(path)) from error


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            wide = file.read(2) in (b"\xff\xfe", b"\xfe\xff")  # as PowerShell redirects output
        with path.open(encoding="utf-16" if wide else "utf-8-sig", errors="replace") as file:
            yield from (line for line in file if not line.isspace())
    except OSError as error:
        raise unusable(path, error) from error


def _sealed(line: str) -> Shown | Withheld | None:
    for kind in (Shown, Withheld):
        try:
            return kind.model_validate_json(line, strict=True)
        except ValidationError:
            continue
    return None
