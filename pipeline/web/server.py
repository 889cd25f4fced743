"""Listen on a socket, and say where."""

import ipaddress
import socket
from contextlib import suppress

import psutil
import uvicorn
from fastapi import FastAPI

from ..errors import InputError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0]
        raise InputError(f"cannot listen on {host} port {port}: {cause}. See --host and --port.") from None


def addresses(listener: socket.socket) -> list[str]:
    """Return the page's address on this machine, and then those at which others can reach it."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    hosts = [host] if bound.is_loopback else [host, host]
    if bound.is_unspecified:
        own = [a.address for each in psutil.net_if_addrs().values() for a in each if a.family == listener.family]
        outward = [a for a in own if not (ipaddress.ip_address(a).is_loopback or ipaddress.ip_address(a).is_link_local)]
        hosts = ["127.0.0.1" if bound.version == 4 else "::1", *(outward or [socket.gethostname()])]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def run(app: FastAPI, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run(sockets=[listener])
