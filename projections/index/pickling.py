"""A read model is stored as this very code holds it, and is thrown away when the code changes."""

import io
import os
import pickle
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from typing import Any

import ledger
import projections

_OTHERS = {("collections", "defaultdict"), ("builtins", "list"), ("builtins", "set")}


@cache
def edition() -> bytes:
    """Changes with any file of the rules, the projections or the wording."""
    files = sorted(file for top in (ledger, projections) for file in _files(top.__path__[0]))
    return sha256(repr((sys.version, files)).encode()).digest()


def packed(value: object) -> bytes:
    return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)


def unpacked(data: bytes) -> Any:
    return _Unpickler(io.BytesIO(data)).load()


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        """Only Greffier's own classes, and no function."""
        if module.startswith(("ledger.", "projections.")) or (module, name) in _OTHERS:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(name)


def _files(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as found:
        for each in found:
            if each.name.endswith((".py", ".toml")):
                yield each.name, each.stat().st_size, each.stat().st_mtime_ns
            elif each.name != "__pycache__" and each.is_dir():
                yield from _files(each.path)
