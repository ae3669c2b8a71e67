"""Runs the script named by the first argument, and ends it if it reaches for anything but the servers of the test."""

import os
import runpy
import sys
from typing import Any
from urllib.parse import urlsplit

SERVERS = [urlsplit(os.environ.get(name, "")) for name in ("OPENAI_BASE_URL", "OTEL_EXPORTER_OTLP_ENDPOINT")]
ALLOWED = [(server.hostname, server.port) for server in SERVERS if server.hostname]


def allow_only_servers(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.sendto"):
        address = arguments[1]
    elif event == "socket.getaddrinfo":
        address = (os.fsdecode(arguments[0] or ""), arguments[1])
    else:
        return
    if address not in ALLOWED:
        print(f"{sys.argv[1]} tried to reach {address}.", file=sys.stderr, flush=True)
        # Telemetry code would swallow an exception.
        os._exit(1)


sys.addaudithook(allow_only_servers)
runpy.run_module(sys.argv[1], run_name="__main__")
