"""A viewer of the test's own, a small scene for it, and its pictures as bytes."""

import http.client
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import unittest
import zlib
from pathlib import Path
from urllib.parse import urlsplit

PROGRAM = Path(os.environ["BRUME_PROGRAM"]).resolve()
TOOLS = PROGRAM.parent / "tests"
WIDTH, HEIGHT = 96, 54
CHEAP = {"quality": "low", "gi": "sky", "samples": 2, "shadow_atlas_size": 512, "volume_shadow_size": 32}

CRATE = "".join(f"v {x} {y} {z}\n" for z in (-0.5, 0.5) for y in (0, 1) for x in (-0.5, 0.5))
CRATE += "f 3 4 2 1\nf 5 6 8 7\nf 1 2 6 5\nf 7 8 4 3\nf 5 7 3 1\nf 2 4 8 6\n"
FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"
MARKUP = "<img src=x> & é"


def yard():
    """The crate is in the middle of the picture."""
    return {
        "comment": "A yard, with 0.1 & é",
        "render": {"size": f"{WIDTH}x{HEIGHT}", **CHEAP},
        "camera": {"position": [3, 3, 6], "target": [0, 0.5, 0], "fov": 35},
        "models": [{"file": "floor.obj"}, {"name": MARKUP, "file": "crate.obj", "comment": [0.1, 1e-07]}],
        "lights": [{"type": "sun", "direction": [1, -1.5, -0.5], "intensity": 3}],
        "sky": {"color": [0.2, 0.3, 0.5]},
    }


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            print(f"skipped: there is no {program}")
            sys.exit(77)


def eventually(look, seconds=240):
    """The first true value that it gives. The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def pixels(png):
    """The bytes of a PNG's rows, which have 3 a pixel."""
    width, height, depth, kind = struct.unpack(">IIBB", png[16:26])
    assert (depth, kind) == (8, 2)
    packed, offset = b"", 8
    while offset < len(png):
        size, name = struct.unpack(">I4s", png[offset : offset + 8])
        packed += png[offset + 8 : offset + 8 + size] if name == b"IDAT" else b""
        offset += size + 12
    stride, filtered = 3 * width + 1, zlib.decompress(packed)
    above, result = bytes(stride + 2), b""
    for start in range(0, height * stride, stride):
        row = bytearray(3) + filtered[start + 1 : start + stride]
        for index in range(3, len(row)):
            left, up, corner = row[index - 3], above[index], above[index - 3]
            nearest = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
            row[index] = (row[index] + (0, left, up, (left + up) // 2, nearest)[filtered[start]]) % 256
        above, result = bytes(row), result + row[3:]
    return result


def difference(a, b):
    """The mean, in steps of a byte."""
    assert len(a) == len(b)
    return sum(abs(x - y) for x, y in zip(a, b)) / len(a)


class Viewer:
    """A `brume view`."""

    def __init__(self, folder, *arguments, display=None):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.process = subprocess.Popen(
            [PROGRAM, "view", "--quiet", *arguments],
            cwd=folder,
            env={**environment, **({"DISPLAY": display} if display else {})},
            stdout=subprocess.PIPE,
        )

    def stop(self):
        self.process.terminate()
        self.process.communicate()
        assert self.process.returncode == 0, "it did not end cleanly"


class WebViewer(Viewer):
    def __init__(self, folder, *arguments):
        super().__init__(folder, *arguments)
        self.url = self.process.stdout.readline().decode().strip()
        assert self.url, "it did not start"

    def request(self, method, route, body=None, root=None):
        """The status and the body."""
        parts = urlsplit(self.url)
        connection = http.client.HTTPConnection(parts.netloc)
        try:
            connection.request(method, (root or parts.path) + route, body)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def send(self, do, **keys):
        status, body = self.request("POST", "commands", json.dumps([{"do": do, **keys}]))
        assert status == 204, body

    def facts(self):
        return json.loads(self.request("GET", "news")[1])["facts"]

    def until(self, name, test=bool):
        """The fact, once it passes the test."""
        return eventually(lambda: name in (facts := self.facts()) and test(facts[name]) and [facts[name]])[0]

    def until_said(self, words):
        self.until("messages", lambda messages: any(words in message["text"] for message in messages))

    def picture(self, unlike=None):
        """The finished picture, once it is not that one."""

        def look():
            state = self.until("state", lambda state: state["is_final"])
            found = pixels(self.request("GET", "picture.png")[1])
            return found != unlike and self.facts()["state"] == state and found

        return eventually(look)


class Yard(unittest.TestCase):
    """A folder with scene.json, its two models, and puff.vdb."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        os.environ["BRUME_CACHE"] = str(self.folder / "store")
        (self.folder / "crate.obj").write_text(CRATE)
        (self.folder / "floor.obj").write_text(FLOOR)
        self.scene_path, self.puff_path = self.folder / "scene.json", self.folder / "puff.vdb"
        self.scene_path.write_text(json.dumps(yard()))
        subprocess.run([TOOLS / "write_puff", self.puff_path], check=True)

    def start(self, kind, *arguments, **keys):
        viewer = kind(self.folder, *arguments, **keys)
        self.addCleanup(lambda: viewer.process.returncode is None and viewer.stop())
        return viewer

    def saved(self):
        return json.loads(self.scene_path.read_text())

    def assert_keeps_the_yard(self, scene):
        self.assertEqual(list(scene)[: len(yard())], list(yard()))
        for key in ("comment", "render", "lights", "sky"):
            self.assertEqual(scene[key], yard()[key])
        self.assertEqual(scene["models"][1]["comment"], yard()["models"][1]["comment"])
