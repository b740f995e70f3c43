"""One module a format. Each has `write(request, out)`, which writes bytes to `out`."""

from typing import NamedTuple

from ledger.history import Watch, unwatched
from projections.voice import Voice


class Request(NamedTuple):
    """The voice's view has chosen the audience already. `session` is `None` for all of them."""

    voice: Voice
    session: int | None = None
    watch: Watch = unwatched
