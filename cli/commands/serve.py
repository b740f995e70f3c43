"""The `serve` command, which runs the web interface."""

import signal
import webbrowser
from threading import Event, Thread
from typing import Any

from cli.terminal import options
from cli.terminal.app import App
from cli.terminal.screen import out
from ledger.model.refusals import BadUsage
from projections.language.blocks import Line

_PORT = options.Value("number", lambda text: options.read_within(text, 65535))


@options.command
@options.option("port", "", _PORT)
@options.flag("share", "partager")
@options.option("share-host", "adresse", options.Value("address"), default="")
@options.option("share-name", "nom", options.Value("address"), default="")
@options.flag("no-browser", "sans-navigateur")
@options.as_json
def serve(app: App, no_browser: bool, as_json: bool, **listening: Any) -> None:
    """Start the web server, print its links, open a browser, and wait for Ctrl-C."""
    from cli.web.server import Server  # help loads this module too

    if app.is_prompt:
        raise BadUsage("usage.playing", "serve")
    words, stopped = app.words, Event()
    # English may only be the terminal's default, and the browser then knows better.
    lang = "" if words.lang == "en" else words.lang
    for asked in (signal.SIGINT, signal.SIGTERM):
        signal.signal(asked, lambda *_: stopped.set())
    with Server(app.named, lang, **listening) as server:
        players = server.sharing.url
        if as_json:
            out().json({"gm": server.url, "players": players})
        else:
            shared = [words("web.serve.players"), players, words("web.players.plain")]
            if server.sharing.is_waiting:
                shared.insert(2, words("seats.serve-waiting"))
            lines = [words("web.serve.gm"), server.url, *(shared if players else ())]
            out().show(Line(str(line)) for line in lines)
            out().say(words("web.serve.stop"), "quiet")
        if not (no_browser or as_json):
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        while not stopped.wait(0.5):  # on Windows, Ctrl-C does not end a longer wait
            pass
