"""The second listener, on the room's network, and the one table that it shows."""

from threading import Lock

from cli.web.common.guards import Guarded
from cli.web.common.keys import Keys, new_code, new_token
from cli.web.common.listening import Listener, local_address
from cli.web.common.private import PrivateFile
from cli.web.gm.table import Table
from cli.web.phones.app import Phones, Shown


class Sharing:
    def __init__(self, keys: PrivateFile[Keys], port: int, address: str, name: str) -> None:
        self._keys, self._port, self._address, self._name = keys, port, address, name
        self._listener: Listener | None = None
        self._lock = Lock()
        self.table: Table | None = None
        self.phones = Phones(keys.data)

    @property
    def url(self) -> str | None:
        if not (listener := self._listener):
            return None
        return f"http://{listener.host(self._name)}/{self._keys.data.code}"

    def start(self, table: Table | None) -> None:
        """With no `table`, phones are told to wait for one."""
        with self._lock:
            if not self._listener:
                keys = self._keys.data
                listener = Listener(self._address or local_address(), keys.players_port, self._port)
                hosts = {listener.host(), listener.host(self._name)}
                listener.serve(Guarded(self.phones.app, lambda: hosts))
                self._listener, keys.players_port = listener, listener.port
                self._keys.save()
            self._show(table)

    def offer(self, table: Table) -> None:
        """If phones are waiting for a table, the first that the GM opens is theirs."""
        if self._listener and not self.table:
            with self._lock:
                if self._listener and not self.table:
                    self._show(table)

    def stop(self) -> None:
        with self._lock:
            self._show(None)
            if self._listener:
                self._listener.stop()
                self._listener = None

    def change_code(self) -> None:
        """Seats stay. Whoever only watches needs the new one."""
        self._keys.data.code, self._keys.data.audience = new_code(), new_token()
        self._keys.save()
        if self.table:
            self.table.changed()

    def _show(self, table: Table | None) -> None:
        former, self.table = self.table, table
        self.phones.shown = Shown(table.players, table.seating, table.changed) if table else None
        for each in filter(None, (former, table)):
            each.changed()
