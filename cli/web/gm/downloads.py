"""The downloads of the Files page: the exports, and a backup."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.responses import JSONResponse, Response

from cli.terminal.app import SUFFIX
from cli.web.common import reading
from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.routing import WebRequest
from cli.web.gm.context import CampaignContext
from ledger import Campaign, Refused
from ledger.engine.values import read_choice
from projections.exports import BRIEF, FORMATS, TELLS_THE_STORY
from projections.models.outline import Sessions

_SUFFIXES = {"discord": "txt"}


def access_asked_for(context: CampaignContext) -> CampaignAccess:
    """Return the players' filtered view of the campaign, or the GM's if asked with `for=gm`."""
    return context.served.gm if context.request.value("for") == "gm" else context.served.players


def export(context: CampaignContext) -> Response:
    """Answer with an export to download."""
    request, served = context.request, context.served
    kind, access = read_choice(request.value("kind"), FORMATS), access_asked_for(context)
    session = None if kind == "jsonl" else _sessions_asked_for(request)
    story = request.value("telling") != "record" if kind in TELLS_THE_STORY else None
    if kind in ("csv", "xlsx") and not request.value("telling"):
        story = None  # as from the shell
    brief = request.value("telling") == "brief" and kind in BRIEF
    try:
        with access.querying_unlocked(context.words) as ask:
            warnings = ask.export(kind, session, story, brief).write(data := BytesIO())
    except Refused as refusal:
        if refusal.rule != "export.long":
            raise
        said = part(context.words, "files.volumes", refusal.facts, request.value("for"))
        return JSONResponse({"refused": refusal.rule, "said": said}, 422)
    ends = (session[0], session[-1]) if isinstance(session, range) else (session,)
    reader = context.words(f"web.files.{'gm' if access is served.gm else 'players'}-suffix")
    name = "-".join(str(each) for each in (served.name, *ends, reader) if each is not None)
    answer = reading.download(data.getvalue(), f"{name}.{_SUFFIXES.get(kind, kind)}")
    answer.headers["X-Warning"] = quote(" ".join(warnings))
    return answer


def backup(context: CampaignContext) -> Response:
    """Answer with a copy of the campaign to download."""
    with TemporaryDirectory() as folder, Campaign.open(context.served.place) as campaign:
        campaign.backup(copy := Path(folder, "copy"))
        return reading.download(copy.read_bytes(), f"{context.served.name}{SUFFIX}")


def _sessions_asked_for(request: WebRequest) -> Sessions:
    """Return the sessions between the two that the form names, in whichever order."""
    one, other = request.number("session"), request.number("through")
    if one is None or other is None or one == other:
        return one
    return range(min(one, other), max(one, other) + 1)
