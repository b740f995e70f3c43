"""The reports, one module each. A report runs its query, and renders as text blocks or as JSON.

Each is imported when first asked for, since imports are most of a short command's time.
"""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
