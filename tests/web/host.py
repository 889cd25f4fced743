"""A plain file server, which can be told to misbehave as real hosts do."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath


class Host(ThreadingHTTPServer):
    def __init__(self, folder):
        self.cache_control = None
        self.faults = {}  # for a file's name, what its next requests get: "busy", "fallback" or "hang"
        self.stopped = threading.Event()
        super().__init__(("127.0.0.1", 0), partial(Files, directory=folder))
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *details):
        """A browser may hang up at any time."""


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        path, faults = PurePosixPath(self.path), self.server.faults.get(PurePosixPath(self.path).name)
        match faults.pop(0) if faults else None:
            case "busy":
                return self.send_error(503)
            case "hang":
                return self.server.stopped.wait()
            case "fallback":
                self.path = str(path.parent.parent / "index.html")
        del self.headers["If-Modified-Since"]  # a test writes two sites within one second
        return super().do_GET()

    def end_headers(self):
        if self.server.cache_control:
            self.send_header("Cache-Control", self.server.cache_control)
        super().end_headers()

    def log_message(self, *details):
        pass
