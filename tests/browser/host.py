"""A plain static host for the tests, which keeps the site under a sub-path."""

import threading
from contextlib import contextmanager

from pyrules.hosting import SiteHandler, SiteServer

SUB_PATH = "/some/where/"


class SubPathHandler(SiteHandler):
    # Some hosts do not know WebAssembly's type.
    extensions_map = SiteHandler.extensions_map | {".wasm": "application/octet-stream"}

    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-site"
        return super().translate_path("/" + inside)

    def end_headers(self):
        self.send_header("Connection", "close")  # So that a stopped host is gone at once.
        super().end_headers()


@contextmanager
def hosted(folder, handler=SubPathHandler):
    """Serves `folder` on loopback and gives its address."""
    with SiteServer(folder, 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
