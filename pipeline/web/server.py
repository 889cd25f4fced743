"""Listen on a socket, and say where."""

import ipaddress
import socket

import psutil
import uvicorn
from fastapi import FastAPI

from ..errors import InputError
from ..interrupts import interruptible


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0]
        raise InputError(f"cannot listen on {host} port {port}: {cause}. See --host and --port.") from None
    # Connections inherit this. Without it, each answer on one that is kept alive waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(listener: socket.socket) -> list[str]:
    """Return the page's address on this machine, and then those at which others can reach it."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if bound.is_unspecified:
        hosts = ["127.0.0.1" if bound.version == 4 else "::1", *_outward_addresses(listener.family)]
    elif bound.is_loopback:
        hosts = [host]
    else:
        hosts = [host, host]  # this machine and the others use the same one
    return [f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/" for name in hosts]


def _outward_addresses(family: socket.AddressFamily) -> list[str]:
    """Return this machine's addresses on its networks, or failing those its name."""
    entries = (entry for interface in psutil.net_if_addrs().values() for entry in interface)
    own = (ipaddress.ip_address(entry.address) for entry in entries if entry.family == family)
    outward = [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    return outward or [socket.gethostname()]


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until Ctrl-C, which does not wait for requests: none of them changes anything."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off"))
    interruptible(lambda: server.run(sockets=[listener]))
