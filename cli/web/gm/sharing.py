"""Shares one campaign with the players' phones, through a listener on the local network."""

from threading import Lock

from starlette.types import Receive, Scope, Send

from cli.web.common.guards import Guarded
from cli.web.common.keys import Keys, new_code
from cli.web.common.listening import Listener, local_addresses, usual_address
from cli.web.common.private import PrivateFile
from cli.web.gm.served import ServedCampaign
from cli.web.phones.app import Phones, waiting_app
from ledger.model.refusals import Refused


class Sharing:
    """Shows phones the campaign that the GM chose to share, and never any other."""

    def __init__(self, keys: PrivateFile[Keys], port: int, address: str, name: str) -> None:
        self._keys, self._port, self._given_address, self._name = keys, port, address, name
        self._listener: Listener | None = None
        self._lock = Lock()
        self._served: ServedCampaign | None = None
        self.phones: Phones | None = None
        self._waiting_app = waiting_app()
        self._promised_code = ""
        """A join code printed before any campaign was chosen. The first one shared gets it."""

    @property
    def url(self) -> str | None:
        """The link that players open, or None if nothing is shared."""
        listener, phones = self._listener, self.phones
        if not listener:
            return None
        code = phones.seating.read().code if phones else self._promised_code
        return f"http://{listener.host(self._name)}/{code}"

    @property
    def address(self) -> str | None:
        """The network address that the players' listener is on, if it is running."""
        return listener.address if (listener := self._listener) else None

    @property
    def is_waiting(self) -> bool:
        """Whether phones have a link, and the GM has yet to choose a campaign for it."""
        return bool(self._promised_code)

    def shows(self, served: ServedCampaign) -> bool:
        """Return whether this campaign is the one that phones see."""
        phones = self.phones
        return bool(phones and self._served is served and phones.seating is served.seating)

    def shown_instead_of(self, served: ServedCampaign) -> ServedCampaign | None:
        """Return the campaign that phones see, if it is another than this one."""
        shown = self._served
        return None if shown is served else shown

    def start(self, served: ServedCampaign | None, address: str = "") -> None:
        """Share a campaign, at `address` if the GM chose one. With None, tell phones to wait."""
        if address and address not in local_addresses():
            raise Refused("web.address", "gone", address=address)
        with self._lock:
            phones = self._phones_for(served) if served else None
            former = self._listener
            if not former or address not in ("", former.address):
                self._listen(address)
            if phones:
                phones.seating.save_code(self._promised_code)
            self._promised_code = "" if phones else new_code()
            self._show(served, phones)
            if former and former is not self._listener:
                former.stop()

    def stop(self) -> None:
        """Stop sharing, and close the players' listener."""
        with self._lock:
            listener, self._listener, self._promised_code = self._listener, None, ""
            self._show(None, None)
            if listener:
                listener.stop()

    @staticmethod
    def _phones_for(served: ServedCampaign) -> Phones:
        with served.gm.writing():  # the players' access and the seats must be those of one campaign
            return Phones(served.players, served.seating, served.replay, served.changed)

    def _listen(self, chosen: str) -> None:
        with self._keys.edit() as keys:
            address = chosen or self._given_address or usual_address(keys.players_address)
            listener = Listener(address, keys.players_port, self._port)
            keys.players_port, keys.players_address = listener.port, chosen or keys.players_address
        hosts = {listener.host(), listener.host(self._name)}
        listener.serve(Guarded(self._answer, hosts))
        self._listener = listener

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        phones = self.phones
        await (phones.app if phones else self._waiting_app)(scope, receive, send)

    def _show(self, served: ServedCampaign | None, phones: Phones | None) -> None:
        former_served, former_phones = self._served, self.phones
        self._served, self.phones = served, phones
        if former_phones:
            former_phones.close()
        for each in filter(None, (former_served, served)):
            each.changed()
