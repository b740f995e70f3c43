"""Opens listening sockets, runs uvicorn on them, and finds this computer's addresses."""

import asyncio
import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from threading import Thread
from typing import Any

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from ledger.model.refusals import Refused

LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_LOCAL_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8")]
"""The address ranges of home routers, of an iPhone's hotspot, and of larger networks and VPNs."""


class Listener:
    """A listening socket, and the thread that serves an application on it."""

    def __init__(self, address: str, *ports: int) -> None:
        """Bind the first of `ports` that is free, or else one near the last, or else any."""
        self.address = address
        near = range(ports[-1], ports[-1] + _PORTS_TRIED) if ports[-1] else ()
        self._socket = _bound(address, [*ports, *near])
        # Connections inherit it. Without it, each small answer waits 40 ms.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]

    def serve(self, app: ASGIApp) -> None:
        """Start serving the application, in a background thread."""
        # Nothing is logged, as an address may hold a token.
        settings = uvicorn.Config(
            app,
            log_config=None,
            log_level="critical",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(settings)
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        # Windows's usual loop closes the listener for good if a phone drops as it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_unless_dropped)
            runner.run(self._server.serve([self._socket]))

    def wind_down(self) -> None:
        """Ask the server to stop, without waiting, so that two listeners can stop at once."""
        self._server.should_exit = True

    def stop(self) -> None:
        """Stop the server, and wait until it has."""
        self.wind_down()
        self._thread.join()

    def host(self, name: str = "") -> str:
        """Return the Host header that reaches this listener, by `name` or else by its address."""
        name = (name or self.address).lower()
        name = f"[{name}]" if ":" in name else name
        return name if self.port == 80 else f"{name}:{self.port}"


def _unless_dropped(loop: asyncio.AbstractEventLoop, fault: dict[str, Any]) -> None:
    """Log an event loop's error, unless it is Windows reporting that a phone disconnected."""
    error = fault.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "errno", 0) == errno.ENOTCONN):
        loop.default_exception_handler(fault)


def _bound(address: str, ports: list[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for port in filter(None, ports):
        with suppress(OSError, OverflowError):
            return socket.create_server((address, port), family=family)
    try:
        return socket.create_server((address, 0), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        raise Refused("web.address", address=address) from error


def local_addresses() -> dict[str, str]:
    """Map this computer's IPv4 addresses to their adapters' names, the likeliest Wi-Fi first."""
    names = {
        IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    usable = [address for address in names if not (address.is_loopback or address.is_link_local)]
    return {str(address): names[address] for address in sorted(usable, key=_rank)}


def _rank(address: IPv4Address) -> tuple[bool, list[bool], IPv4Address]:
    """Sort by network. One that ends in .1 is last, as it often serves virtual machines."""
    return address.packed[-1] == 1, [address not in each for each in _LOCAL_NETWORKS], address


def usual_address(last_chosen: str) -> str:
    """Return the address that the GM last chose if it still exists, or else the likeliest."""
    if not (addresses := local_addresses()):
        raise Refused("web.address", "none")
    return last_chosen if last_chosen in addresses else next(iter(addresses))
