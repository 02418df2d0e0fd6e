"""Drives the example's window, on the X server that it is started under."""

import os
import struct
import subprocess
import tempfile
import time
import unittest

import numpy as np

VALIDATION = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
}


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def screenshot(window):
    """Rows of red, green and blue."""
    dump = subprocess.run(["xwd", "-silent", "-id", window], capture_output=True, check=True).stdout
    width, height = struct.unpack_from(">II", dump, 16)
    return np.frombuffer(dump[-4 * width * height :], np.uint8).reshape(height, width, 4)[..., 2::-1].astype(int)


def share_of_mostly(channel, picture):
    return np.mean(picture[..., channel] > np.delete(picture, channel, axis=-1).max(axis=-1) + 10)


class SmokeRoom(unittest.TestCase):
    def eventually(self, look):
        """The first true value that it gives. The limit only ends a test that hangs."""
        deadline = time.monotonic() + 600
        while not (found := look()):
            self.assertIsNone(self.program.poll(), "the program has ended")
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.1)
        return found

    def test_it_shows_the_room_and_its_smoke_through_a_resize(self):
        environment = os.environ | {"BRUME_CACHE": self.enterContext(tempfile.TemporaryDirectory())}
        environment |= VALIDATION if os.environ.get("BRUME_VALIDATE") else {}
        messages = self.enterContext(tempfile.TemporaryFile())
        self.program = subprocess.Popen(os.environ["SMOKE_ROOM"], env=environment, stdout=messages, stderr=messages)
        self.addCleanup(self.program.wait)
        self.addCleanup(self.program.kill)
        window = self.eventually(lambda: xdotool("search", "--onlyvisible", "--name", "Smoke room"))
        red, green, blue = range(3)

        self.eventually(lambda: screenshot(window).any())
        xdotool("windowsize", "--sync", window, "320", "180")
        self.eventually(lambda: share_of_mostly(green, screenshot(window)) > 0.005)

        def is_clear_after_a_new_throw():
            xdotool("windowfocus", "--sync", window, "key", "space")
            picture = screenshot(window)
            return share_of_mostly(green, picture) == 0 and share_of_mostly(red, picture) > 0.05

        # The lamp's warm light is then in the room, and the sky is above it.
        self.eventually(is_clear_after_a_new_throw)
        self.assertEqual(share_of_mostly(blue, screenshot(window)[:10, :10]), 1)

        xdotool("key", "Escape")
        self.assertEqual(self.program.wait(), 0)
        messages.seek(0)
        self.assertNotRegex(messages.read().decode(), "Validation|smoke_room:")


if __name__ == "__main__":
    unittest.main()
