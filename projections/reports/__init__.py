"""One module for each question: its query, its JSON and its blocks.

Each is imported when first asked for, since imports are most of a short command's time.
"""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
