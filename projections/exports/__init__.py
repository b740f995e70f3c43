"""One module a format. Each has `write(request, out)`, which writes bytes to `out`."""

from typing import NamedTuple

from ledger.history.reader import Watch, unwatched
from projections.language.narrator import Narrator


class Request(NamedTuple):
    """The narrator's view has chosen the audience already. `session` is `None` for all of them."""

    narrator: Narrator
    session: int | None = None
    watch: Watch = unwatched
