"""An X server of the test's own, and the viewer's window on it."""

import os
import struct
import subprocess

from viewing import TOOLS, eventually

WIDTH, HEIGHT = 1280, 720


class Desktop:
    def __init__(self):
        arguments = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset"]
        self.server = subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self.server.stdout.readline().strip()

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def run(self, *words, check=True):
        environment = {**os.environ, "DISPLAY": self.display}
        return subprocess.run(list(map(str, words)), env=environment, check=check, capture_output=True).stdout

    def await_title(self, title):
        """It takes the window with that title for the calls below."""
        search = ["xdotool", "search", "--onlyvisible", "--name", "^" + title.replace("*", "[*]")]
        self.window = int(eventually(lambda: self.run(*search, check=False)))
        self.run("xdotool", "windowfocus", self.window)

    def drag(self, *places):
        """With one place, it is a click. Places are shares of the window, which fills the screen."""
        first, *rest = (["mousemove", round(x * WIDTH), round(y * HEIGHT)] for x, y in places)
        self.run("xdotool", *first, "mousedown", 1, *sum(rest, []), "mouseup", 1)

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def drop(self, paths, x, y):
        uris = "".join(path.as_uri() + "\r\n" for path in paths)
        self.run(TOOLS / "send_to_window", self.window, "drop", round(x * WIDTH), round(y * HEIGHT), uris)

    def ask_to_close(self):
        self.run(TOOLS / "send_to_window", self.window, "close")

    def colors(self, columns, rows):
        """The screen's red, green and blue at the middles of a grid's cells."""
        dump = self.run("xwd", "-root", "-silent")
        header = struct.unpack(">25I", dump[:100])
        start, pixel_bytes, row_bytes = header[0] + 12 * header[19], header[11] // 8, header[12]
        offsets = (
            start + int((row + 0.5) * HEIGHT / rows) * row_bytes + int((column + 0.5) * WIDTH / columns) * pixel_bytes
            for row in range(rows)
            for column in range(columns)
        )
        return b"".join(dump[offset : offset + 3][::-1] for offset in offsets)
