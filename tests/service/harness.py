"""Services of the test's own on loopback, and sources for them."""

import hashlib
import http.client
import io
import json
import os
import random
import struct
import subprocess
import tarfile
import tempfile
import time
import unittest
import zlib
from pathlib import Path
from urllib.parse import urlsplit

PROGRAM = os.environ["BRUME_PROGRAM"]
TOKEN = "open-sesame"


def digest(data):
    return hashlib.blake2b(data, digest_size=32).hexdigest()


def eventually(look, seconds=180):
    """The first true value that it gives. The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def png(seed, side=32):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    noise = random.Random(seed)
    rows = b"".join(b"\0" + noise.randbytes(3 * side) for _ in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)


def gltf(buffer_uri):
    """A model whose buffer, TRIANGLE, is another file."""
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
            "buffers": [{"uri": buffer_uri, "byteLength": len(TRIANGLE)}],
        }
    ).encode()


def tar(files):
    """A name's value is its bytes, or the text of a symbolic link."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as writer:
        for name, contents in files.items():
            entry = tarfile.TarInfo(name)
            if isinstance(contents, str):
                entry.type, entry.linkname, contents = tarfile.SYMTYPE, contents, b""
            entry.size = len(contents)
            writer.addfile(entry, io.BytesIO(contents))
    return archive.getvalue()


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    def __getitem__(self, key):
        return json.loads(self.body)[key]


class Service:
    """A `brume serve` or `brume work`."""

    def __init__(self, *arguments, environment=None):
        self.arguments = [PROGRAM, *map(str, arguments), "--port", "0", "--quiet"]
        self.environment = {**os.environ, "BRUME_TOKEN": TOKEN, **(environment or {})}
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.arguments, env=self.environment, stdout=subprocess.PIPE)
        with self.process.stdout as output:
            self.url = output.readline().decode().strip()
        assert self.url, "it did not start"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            assert self.process.wait() == 0, "it did not end cleanly"

    def connect(self):
        return http.client.HTTPConnection(urlsplit(self.url).netloc)

    def send(self, method, path, body=None, token=TOKEN, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if token:
            headers["Authorization"] = "Bearer " + token
        connection = self.connect()
        try:
            connection.request(method, path.removeprefix(self.url), body, headers)
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def publish(self, name, body):
        return self.send("PUT", "/v1/assets/" + name, body)

    def ask(self, name, query):
        return self.get(f"/v1/assets/{name}?formats={query}")

    def wait_for(self, name, query):
        return eventually(lambda: (reply := self.ask(name, query)).status not in (202, 503) and reply)

    def download(self, offer):
        assert offer.status == 200, offer.body
        body = self.get(offer["url"]).body
        assert digest(body) == offer["hash"]
        return body

    def metric(self, name):
        lines = self.get("/metrics").body.decode().splitlines()
        return next((int(line.split()[1]) for line in lines if line.startswith(f"brume_{name} ")), None)


class ServiceTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.store = self.folder / "store"

    def launch(self, *arguments, **environment):
        service = Service(*arguments, environment={"TMPDIR": str(self.folder), **environment})
        self.addCleanup(service.stop)
        return service

    def serve(self, *arguments, **environment):
        return self.launch("serve", "--store", self.store, *arguments, **environment)

    def assert_refused(self, reply, status, cause):
        self.assertEqual(reply.status, status, reply.body)
        self.assertIn(cause, reply["error"])
