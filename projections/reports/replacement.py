"""Builds the warnings that a campaign's file was replaced, or an interrupted write rolled back."""

from pathlib import Path

from ledger.replacement import Replacement
from projections.language.catalogue import Words


def rollback_lines(kept: Path, words: Words) -> list[str]:
    """Say that an interrupted write was undone, and where the file is kept as it was found."""
    return [words("damage.interrupted.notice"), words("damage.interrupted.kept", path=str(kept))]


def replacement_lines(replacement: Replacement, words: Words) -> list[str]:
    """Say that another file has replaced the campaign's, how they differ, and where a copy is."""
    kinship, had, has, kept = replacement
    lines = [words("damage.replaced.notice"), words(f"damage.replaced.{kinship}", had=had, has=has)]
    if kept:
        lines.append(words("damage.replaced.kept", path=kept))
    elif kinship != "same":
        lines.append(words("damage.replaced.look"))
    return lines
