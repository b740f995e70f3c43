"""Starts and stops the web server: the GM's listener, and the players' if it is asked for."""

from contextlib import ExitStack

from cli.web.common.guards import Guarded
from cli.web.common.keys import Keys
from cli.web.common.listening import LOOPBACK, Listener
from cli.web.common.private import PrivateFile
from cli.web.gm.app import GMApp
from cli.web.gm.folder import Folder
from cli.web.gm.sharing import Sharing

USUAL_PORT = 8470


class Server(ExitStack):
    """A running web server for one folder of campaigns. `close` stops it.

    `port` is `None` for the usual one, and 0 for any.
    """

    def __init__(
        self,
        named: str | None = None,
        lang: str = "",
        port: int | None = None,
        share: bool = False,
        share_host: str = "",
        share_name: str = "",
    ) -> None:
        super().__init__()
        with ExitStack() as stack:  # stops what was started, should a later step fail
            self.folder = folder = Folder(named)
            stack.callback(folder.close)
            served = folder.open(folder.opening) if folder.opening and (named or share) else None
            keys = PrivateFile(Keys, str(folder.path))
            wanted = USUAL_PORT if port is None else port
            self.sharing = Sharing(keys, wanted and wanted + 1, share_host, share_name)
            # The port of last time comes first, so that a page that was left open finds us again.
            with keys.edit() as kept:
                listener = Listener(LOOPBACK, port or kept.gm_port, wanted)
                kept.gm_port = listener.port
            self.gm = GMApp(folder, kept, self.sharing, lang)
            hosts = {listener.host(), listener.host("localhost")}
            listener.serve(Guarded(self.gm.app, hosts))
            stack.callback(self.sharing.stop)  # a last request may have shared the table again
            stack.callback(listener.stop)
            stack.callback(self.sharing.stop)
            stack.callback(listener.wind_down)
            stack.callback(folder.end_streams)
            if share:
                self.sharing.start(served)
            self.url = f"http://{listener.host()}/enter/{self.gm.token}"
            self.push(stack.pop_all())
