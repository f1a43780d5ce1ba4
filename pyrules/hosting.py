"""Serving the built site on this computer alone. Internal."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

__all__: list[str] = []


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows can have a wrong type for scripts in its registry, and a browser then refuses them.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing: the terminal is for the address."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site: Path, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=str(site)))

    def handle_error(self, request: object, client_address: object) -> None:
        """A closed tab drops its connections, which is no fault."""
