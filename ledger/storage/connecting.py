"""Explains why a connection to PostgreSQL failed. libpq gives a sentence and no code, and may quote
a password.
"""

import os
import re

import psycopg

from ledger.model.names import nearest
from ledger.model.refusals import Refused
from ledger.storage.address import Address

_BAD_VALUE = re.compile(r'invalid "?(\w+)"? value:|for connection option "(\w+)"|value for (\w+):')


def failure(address: Address, error: Exception) -> Refused:
    """Return the refusal that explains a failed connection to PostgreSQL."""
    known = [option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()]
    if unknown := next((name for name in address.settings if name not in known), None):
        if unknown not in address.nameable:
            return Refused("file.url")
        close = nearest(unknown, [*known, "campaign", "ssl"], 0.7)[:1]
        return Refused("file.url", "near" if close else "option", name=unknown, choices=close)
    said, facts = str(error), {"path": address.database, "cause": cause_of(error)}
    if re.search("FATAL|fe_sendauth", said):
        mode = address.settings.get("sslmode") or os.environ.get("PGSSLMODE")
        if mode == "disable" and re.search("no encryption|SSL off", said):
            return Refused("file.rejected", "plain", **facts)
        return Refused("file.rejected", "certificate" if "certificate" in said else "", **facts)
    if (bad := _BAD_VALUE.search(said)) and (name := bad[bad.lastindex or 0]) in known:
        return Refused("file.url", "value", name=name)
    if not isinstance(error, psycopg.OperationalError):
        return Refused("file.url")
    if "does not support SSL" in said:
        return Refused("file.unreachable", "plain", **facts)
    return Refused("file.unreachable", "tls" if _is_about_tls(said) else "", **facts)


def cause_of(error: Exception) -> str:
    """Return the first line of a PostgreSQL error, without its preamble."""
    return re.split(r"failed: |FATAL ?: +|fe_sendauth: ", str(error).partition("\n")[0])[-1]


def _is_about_tls(said: str) -> bool:
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", "", said)  # a host may be called anything
    return bool(re.search(r"\bSSL\b|certificate|private key", unquoted))
