"""Serves the scripted model, and prints its port."""

from http.server import ThreadingHTTPServer

from endpoint import ScriptedModel

with ThreadingHTTPServer(("127.0.0.1", 0), ScriptedModel) as server:
    print(server.server_port, flush=True)
    server.serve_forever()
