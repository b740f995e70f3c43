"""Parses dates as people write them. An ambiguous one such as 03/04/2026 is refused, or in French
read day first.
"""

import re
from datetime import date

from ledger.model.names import plain
from ledger.model.refusals import BadUsage

_MONTHS = (
    "janvier january",
    "fevrier february",
    "mars march",
    "avril april",
    "mai may",
    "juin june",
    "juillet july",
    "aout august",
    "septembre september",
    "octobre october",
    "novembre november",
    "decembre december",
)
_WEEKDAY = re.compile(r"^(le )?((lun|mar|mercre|jeu|vendre|same)di|dimanche|[a-z]+day),? ")


def read_date(text: str, day_first: bool = False) -> str:
    """Return a typed date in ISO form, or refuse it."""
    spelt = re.sub(r"(?<=[0-9])(er|st|nd|rd|th)\b", "", _WEEKDAY.sub("", plain(text)))
    parts = re.split(r"[-–/.,\s]+", spelt.removeprefix("le "))
    if len(parts) != 3:
        raise BadUsage("usage.date", text=text)
    if len(parts[0]) == 4 and parts[0].isdecimal():
        orders = [parts]
    elif len(parts[2]) == 4:
        orders = [[parts[2], parts[1], parts[0]], [parts[2], parts[0], parts[1]]]
    else:
        raise BadUsage("usage.date", "year", text=text)
    readings = list(dict.fromkeys(filter(None, (_reading(*order) for order in orders))))
    if not readings:
        raise BadUsage("usage.date", text=text)
    if len(readings) > 1 and not day_first:
        raise BadUsage(
            "usage.date", "ambiguous", text=text, day_first=readings[0], month_first=readings[1]
        )
    return readings[0]


def _reading(year: str, month: str, day: str) -> str | None:
    months = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if len(month) >= 3 and any(name.startswith(month) for name in names.split())
    ]
    try:
        return date(int(year), months[0] if len(months) == 1 else int(month), int(day)).isoformat()
    except (ValueError, OverflowError):
        return None
