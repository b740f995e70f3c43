"""The index of the commands that click parses, and the groups in which help lists all commands."""

from importlib import import_module
from typing import NamedTuple, cast

import click

from cli.terminal.options import parameter_of
from ledger.notation.forms import Form
from projections.language.manual import Topic


class Listing(NamedTuple):
    """A command's names, and the module and function that implement it.

    The module is imported only when the command is used.
    """

    name: str
    french: str
    module: str
    function: str

    def load(self) -> click.Command:
        """Import the command's module, and return the click command."""
        module = import_module(f"cli.commands.{self.module}")
        return cast(click.Command, getattr(module, self.function))

    def topic(self) -> Topic:
        """Return the command's help topic."""
        return Topic(
            self.name, self.french, "", lambda: Form([*map(parameter_of, self.load().params)])
        )


LISTINGS = {
    listing.name: listing
    for listing in (
        Listing("serve", "servir", "serve", "serve"),
        Listing("init", "creer", "files", "init"),
        Listing("demo", "", "demo", "demo"),
        Listing("play", "jouer", "play", "play"),
        Listing("record", "enregistrer", "recording", "record"),
        Listing("import", "importer", "importing", "import_log"),
        Listing("status", "etat", "reading", "status"),
        Listing("sheet", "fiche", "reading", "sheet"),
        Listing(
            "character list",
            "personnage liste, perso liste, personnages, persos",
            "reading",
            "list_cast",
        ),
        Listing(
            "character import", "personnage importer, perso importer", "recording", "import_cast"
        ),
        Listing("log", "journal", "reading", "log"),
        Listing("explain", "expliquer", "reading", "explain"),
        Listing("register", "registre", "reading", "register"),
        Listing("debts", "dettes", "reading", "debts"),
        Listing("hors-jeu", "", "reading", "hors_jeu"),
        Listing("rules", "regles", "reading", "rules"),
        Listing("replay", "rejouer", "replay", "replay"),
        Listing("recap", "precedemment", "replay", "recap"),
        Listing("sessions", "seances", "reading", "sessions"),
        Listing("find", "chercher, trouver", "reading", "find"),
        Listing("rolls", "jets", "rolls", "rolls"),
        Listing("dice", "des", "rolls", "dice"),
        Listing("dispute show", "litige voir", "disputes", "show"),
        Listing("dispute list", "litige liste", "disputes", "list_disputes"),
        Listing("verdict", "", "disputes", "verdict"),
        Listing("changes", "modifications", "disputes", "changes"),
        Listing("whatif", "et-si", "disputes", "whatif"),
        Listing("audit", "", "disputes", "audit"),
        Listing("receipt", "recu", "files", "receipt"),
        Listing("verify", "verifier", "files", "verify"),
        Listing("export", "exporter", "exporting", "export"),
        Listing("backup", "sauvegarder", "files", "backup"),
        Listing("restore", "restaurer", "files", "restore"),
        Listing("salvage", "sauver", "salvage", "salvage"),
        Listing("rebuild", "reconstruire", "files", "rebuild"),
    )
}

LISTED = [listing.topic() for listing in LISTINGS.values()]

TASKS = {
    "start": "serve, init, demo, play, record, import",
    "characters": "character add, character set, character rename, character unmask, "
    "character retire, enter, character import, character list, sheet, "
    "spend, gain, lose, pay, expect",
    "own": "pool add, pool set, pool retire, mark, unmark",
    "clock": "session start, session end, scene start, scene end, cut, combat start, "
    "round, combat end, episode end, season end, note, rule",
    "read": "status, log, find, sessions, explain, register, debts, hors-jeu, rules, rolls, dice",
    "tell": "summary, star, unstar, recap, replay",
    "dispute": "dispute open, dispute show, dispute settle, verdict, dispute list, changes, "
    "whatif, audit",
    "mend": "undo, void, amend, insert, reassign, correct, reconcile, reveal, hide",
    "keep": "export, receipt, verify, backup, restore, salvage, rebuild",
}

QUIT_WORDS = ("quit", "quitter", "exit", "sortir")
HELP_FLAGS = ("--help", "-h", "--aide")


SETTINGS = {
    "-f": "file",
    "--file": "file",
    "--fichier": "file",
    "--lang": "lang",
    "--langue": "lang",
}
