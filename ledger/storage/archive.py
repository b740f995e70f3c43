"""The `jsonl` export format: a header line, then a line for each record. A hidden record is
replaced by its hash.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, ValidationError

from ledger.model.records import Audience, Model
from ledger.model.refusals import Damaged, Refused, unusable
from ledger.notation.files import encoding_of
from ledger.storage.chain import FORMAT, Row, Tip, digest_of, link_of, size_in

_TAG = "greffier-archive"
_LONGEST_HEADER = 10_000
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
    """The fields that every record's line has in an export: its position, its entry, who may see
    it, and its chain hash.
    """

    position: int
    entry: int
    audience: Audience
    link: Hex32


class Shown(Sealed):
    """`data` holds the stored bytes, a JSON object, as a string."""

    topic: str
    salt: Hex16
    data: str

    def fingerprint(self) -> bytes:
        """Return the digest of the row's content, computed from its data."""
        return digest_of(bytes.fromhex(self.salt), self.topic, self.data.encode())

    def row(self, campaign: str) -> Row:
        """Return the stored row that this line stands for."""
        seal = bytes.fromhex(self.salt), bytes.fromhex(self.link)
        place = self.position, self.entry, self.audience
        return Row(campaign, *place, self.topic, *seal, self.data.encode())


class Withheld(Sealed):
    """All that the players' archive has of a row that they may not see."""

    digest: Hex32

    def fingerprint(self) -> bytes:
        """Return the digest of the row's content, as the line gives it."""
        return bytes.fromhex(self.digest)


def archive_lines(
    campaign: str, tip: Tip, rows: Iterable[Row], shown: Callable[[Row], bool] | None = None
) -> Iterator[str]:
    """Yield the lines of a `jsonl` export. With `shown`, it is the players' version, in which other
    records are replaced by their hashes.
    """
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


class Archive(NamedTuple):
    """An open archive file, whose lines can be read once.

    `None` stands for a line that makes no sense.
    """

    path: Path
    header: Header
    lines: Iterator[Shown | Withheld | None]

    def checked(self) -> Iterator[Shown | Withheld]:
        """Yield the archive's lines while verifying their hash chain. Raise `Damaged` at the first
        that is altered or missing.
        """
        header, tip = self.header, Tip()
        end: int | None = 0  # the entry's last position, unless its first row is withheld
        for line in self.lines:
            if line is None or (isinstance(line, Withheld) and header.view == "gm"):
                break
            place = line.position, line.entry, line.audience
            link = link_of(header.campaign, *place, tip.link, line.fingerprint())
            opens = line.entry != tip.entry if end is None else tip.position == end
            expected = tip.position + 1, tip.entry + 1 if opens else tip.entry, link.hex()
            if (line.position, line.entry, line.link) != expected:
                break
            if opens:
                end = tip.position + size_in(line.data) if isinstance(line, Shown) else None
            tip = Tip(line.position, line.entry, link)
            yield line
        else:
            complete = (tip.entry, tip.position) == (header.entries, header.rows)
            if complete and tip.position and end in (None, tip.position):
                return
        # An entry of unknown size may have had more rows, so it is not vouched for.
        raise Damaged(tip.entry + 1 if tip.position == end else tip.entry)


def read_archive(path: Path) -> Archive:
    """Open an archive and read its header.

    Refuse a file that is no archive, or is of a later format.
    """
    lines = _lines(path)
    try:
        opening = json.loads(next(lines, ""))
        if opening["format"] == _TAG and opening["version"] > FORMAT:
            raise Refused("file.newer", path=str(path), version=opening["version"], known=FORMAT)
        return Archive(path, Header.model_validate(opening, strict=True), map(_sealed, lines))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Refused("archive.foreign", path=str(path)) from error


def archive_encoding(start: bytes) -> str:
    """Return an archive's encoding: UTF-8, or UTF-16 if PowerShell redirected it to the file.

    Only the first bytes are looked at, so that damage further on cannot change the answer.
    """
    return "utf_16" if encoding_of(start[:4]) == "utf_16" else "utf_8_sig"


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            text = TextIOWrapper(file, archive_encoding(file.peek()), "replace")
            with text:
                yield text.readline(_LONGEST_HEADER)  # a foreign file may have no line end at all
                yield from (line for line in text if not line.isspace())
    except OSError as error:
        raise unusable(path, error) from error


def _sealed(line: str) -> Shown | Withheld | None:
    """Parse one record of an archive, or return `None` if the line is invalid."""
    for kind in (Shown, Withheld):
        try:
            sealed = kind.model_validate_json(line, strict=True)
        except ValidationError:
            continue
        # With a key given twice, a person would read one value, and the check another.
        is_repeated = len(json.loads(line, object_pairs_hook=list)) > len(sealed.model_fields_set)
        return None if is_repeated else sealed
    return None
