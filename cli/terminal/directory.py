"""The commands that click parses, where each lives, and how help groups them all."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

import click

from ledger.model.names import plain


class Listing(NamedTuple):
    """`module` is imported when the command is used, and `function` is the command in it."""

    name: str
    french: str
    module: str
    function: str

    def load(self) -> click.Command:
        command: click.Command = getattr(
            import_module(f"cli.commands.{self.module}"), self.function
        )
        return command


LISTINGS = {
    listing.name: listing
    for listing in (
        Listing("init", "creer", "files", "init"),
        Listing("demo", "", "demo", "demo"),
        Listing("play", "jouer", "play", "play"),
        Listing("record", "enregistrer", "recording", "record"),
        Listing("import", "importer", "importing", "import_log"),
        Listing("status", "etat", "reading", "status"),
        Listing("log", "journal", "reading", "log"),
        Listing("explain", "expliquer", "reading", "explain"),
        Listing("register", "registre", "reading", "register"),
        Listing("debts", "dettes", "reading", "debts"),
        Listing("hors-jeu", "", "reading", "hors_jeu"),
        Listing("rules", "regles", "reading", "rules"),
        Listing("replay", "rejouer", "replay", "replay"),
        Listing("rolls", "jets", "rolls", "rolls"),
        Listing("dice", "des", "rolls", "dice"),
        Listing("dispute show", "litige voir", "disputes", "show"),
        Listing("dispute list", "litige liste", "disputes", "list_disputes"),
        Listing("whatif", "et-si", "disputes", "whatif"),
        Listing("audit", "", "disputes", "audit"),
        Listing("receipt", "recu", "files", "receipt"),
        Listing("verify", "verifier", "files", "verify"),
        Listing("export", "exporter", "exporting", "export"),
        Listing("backup", "sauvegarder", "files", "backup"),
        Listing("restore", "restaurer", "files", "restore"),
        Listing("rebuild", "reconstruire", "files", "rebuild"),
    )
}

TASKS = {
    "start": "init, demo, play, record, import",
    "characters": "character add, character set, character rename, character retire, "
    "spend, gain, lose, expect",
    "clock": "session start, session end, scene start, scene end, combat start, round, "
    "combat end, episode end, season end, note, rule",
    "read": "status, log, explain, register, debts, hors-jeu, rules, replay, rolls, dice",
    "dispute": "dispute open, dispute show, dispute settle, dispute list, whatif, audit",
    "mend": "undo, void, amend, insert, correct, reconcile, reveal, hide",
    "keep": "export, receipt, verify, backup, restore, rebuild",
}

HELP_WORDS = ("help", "aide")
QUIT_WORDS = ("quit", "quitter", "exit", "sortir")
HELP_FLAGS = ("--help", "-h", "--aide")

_SPELLINGS = {name: each for each in LISTINGS.values() for name in (each.name, each.french) if name}


def find_listing(words: Sequence[str]) -> tuple[Listing, list[str]] | None:
    """The listed command that `words` begin with, and the words left."""
    for length in (2, 1):
        if listing := _SPELLINGS.get(" ".join(map(plain, words[:length]))):
            return listing, list(words[length:])
    return None


def spellings() -> list[str]:
    return list(_SPELLINGS)
