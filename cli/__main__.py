"""The entry point of `greffier`. Most of a run is imports, so it first makes those cheaper."""

import gc
import os


def main() -> None:
    """Tune the garbage collector and pydantic for a short run, then run the command."""
    # Nothing that is imported is garbage, and pydantic need not look through every package.
    gc.set_threshold(300_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from cli import main as greffier

    try:
        greffier.main()
    finally:
        gc.freeze()  # spares the last collection, as the process is ending


if __name__ == "__main__":
    main()
