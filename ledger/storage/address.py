"""Parses a `postgresql://` URL. An error never quotes the URL, since it may hold a password."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from ledger.model.refusals import Refused

# A password may hold `@` or `:`. With a `/` or a `?`, nobody can tell where it ends.
_URL = re.compile(
    r"postgres(?:ql)?://"
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>[^/?]*))?@)?"
    r"(?P<server>(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<host>[\w.%-]*))(?::(?P<port>[0-9]{1,5}))?)"
    r"(?:/(?P<dbname>[^:/?@=&]*))?"
    r"(?:\?(?P<query>[^?@]*))?",
    re.IGNORECASE,
)
_OPTION = re.compile(r"([\w.-]+)=(.*)")
_SECRET_OPTION = re.compile("password|secret|key$|pwd", re.IGNORECASE)
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


@dataclass(frozen=True)
class Address:
    """The parts of a PostgreSQL URL: the database, the campaign and the connection settings."""

    database: str
    """The URL without its password and its campaign."""
    campaign: str
    """The campaign's name, or nothing."""
    settings: dict[str, str] = field(repr=False)
    """What libpq is told. It takes the rest from its own variables and files."""
    nameable: frozenset[str] = field(repr=False)
    """The options that a message may name. One that follows a password may be the rest of it."""

    @classmethod
    def read(cls, url: str) -> "Address":
        """Parse a `postgresql://` URL, or refuse it without quoting it."""
        parts = _URL.fullmatch(url.strip())
        if not parts or not url.strip().isprintable():
            raise Refused("file.url")
        given = {key: parts[key] for key in ("user", "password", "port", "dbname")}
        given["host"] = parts["ipv6"] or parts["host"]
        shown, nameable, after_secret = [], set(), False
        for option in filter(None, (parts["query"] or "").split("&")):
            if not (pair := _OPTION.fullmatch(option)):
                raise Refused("file.url")
            given[pair[1]] = pair[2]
            if not after_secret:
                nameable.add(pair[1])
            if _SECRET_OPTION.search(pair[1]):
                after_secret = True
            elif pair[1] != "campaign":
                shown.append(option)
        settings = {key: unquote(value) for key, value in given.items() if value}
        for key, value in settings.items():
            if "\0" in value or (key != "password" and "password=" in value.lower()):
                raise Refused("file.url")
        if ssl := settings.pop("ssl", ""):  # as hosts write it, for Java and Node
            if ssl.lower() not in _SSL_MODES:
                raise Refused("file.url", "value", name="ssl")
            settings.setdefault("sslmode", _SSL_MODES[ssl.lower()])
        user = f"{parts['user']}@" if parts["user"] else ""
        database = f"postgresql://{user}{parts['server']}/{parts['dbname'] or ''}"
        query = f"?{'&'.join(shown)}" if shown else ""
        campaign = settings.pop("campaign", "").strip()
        return cls(database + query, campaign, settings, frozenset(nameable))

    def label(self, campaign: str) -> str:
        """Return a campaign's URL without its password, for messages."""
        name = re.sub(r"[^\w.'-]", lambda sign: quote(sign[0], safe=""), campaign)
        return f"{self.database}{'&' if '?' in self.database else '?'}campaign={name}"
