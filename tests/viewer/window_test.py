"""The window, under Xvfb."""

import unittest

from desktop import Desktop
from viewing import HEIGHT, WIDTH, Viewer, Yard, difference, eventually, need, pixels


class Window(Yard):
    def setUp(self):
        super().setUp()
        self.desktop = Desktop()
        self.addCleanup(self.desktop.close)

    def open(self):
        viewer = self.start(Viewer, "scene.json", display=self.desktop.display)
        self.desktop.await_title("scene.json")
        return viewer

    def screenshot(self):
        path = self.folder / "screenshot.png"
        path.unlink(missing_ok=True)
        self.desktop.press("p")
        eventually(path.exists)
        return pixels(path.read_bytes())

    def await_screen(self, test):
        eventually(lambda: test(self.desktop.colors(WIDTH, HEIGHT)))

    def save(self):
        """It waits until the edit before it has arrived."""
        self.desktop.await_title("*scene.json")
        self.desktop.press("ctrl+s")
        self.desktop.await_title("scene.json")
        return self.saved()

    def test_an_edited_scene_reopens_with_the_same_picture(self):
        viewer, desktop = self.open(), self.desktop
        loaded = self.screenshot()

        desktop.drag((0.3, 0.2), (0.35, 0.22), (0.4, 0.25))
        orbited = self.screenshot()
        self.assertGreater(difference(orbited, loaded), 2)

        desktop.drop([self.puff_path], 0.25, 0.7)
        self.assertEqual(self.save()["volumes"][0]["file"], "puff.vdb")
        smoky = self.screenshot()
        self.assertGreater(difference(smoky, orbited), 0.3)

        desktop.press("Down")
        thinner = self.save()["volumes"][0]["density"]
        desktop.press("Down")
        desktop.await_title("*scene.json")
        desktop.ask_to_close()
        scene = self.save()
        self.assertAlmostEqual(scene["volumes"][0]["density"] / thinner, 1 / 1.5, delta=0.01)
        self.assert_keeps_the_yard(scene)
        edited = self.screenshot()
        self.assertGreater(difference(edited, smoky), 0.1)

        desktop.ask_to_close()
        viewer.process.communicate()
        self.assertEqual(viewer.process.returncode, 0)
        self.open()
        self.assertLess(difference(self.screenshot(), edited), 0.01)

        self.await_screen(lambda colors: difference(colors, edited) > 2)
        desktop.press("o")
        self.await_screen(lambda colors: difference(colors, edited) < 0.5)


if __name__ == "__main__":
    need("Xvfb", "xdotool", "xwd")
    unittest.main()
