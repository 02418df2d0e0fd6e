"""The page, in headless Chromium."""

import json
import unittest

from browser import Browser
from viewing import HEIGHT, MARKUP, WIDTH, WebViewer, Yard, difference, eventually, need

READ_CANVAS = """
const picture = document.getElementById("picture");
const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
context.drawImage(picture, 0, 0);
return [...context.getImageData(0, 0, picture.width, picture.height).data].filter((_, index) => index % 4 < 3);
"""


class Page(Yard):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self):
        viewer = self.start(WebViewer, "scene.json")
        self.browser.call("/url", url=viewer.url)
        self.addCleanup(self.browser.call, "/url", url="about:blank")
        self.browser.errors()
        return viewer

    def text(self, selector):
        return self.browser.run("return arguments[0].textContent", self.browser.find(selector))

    def shown(self, viewer, unlike=None):
        """What the page's canvas holds, once that is the finished picture."""

        def look():
            number = viewer.until("state", lambda state: state["is_final"])["picture"]
            is_there = self.browser.run("return document.getElementById('picture').dataset.number") == str(number)
            return is_there and (found := self.browser.run(READ_CANVAS)) != unlike and found

        return eventually(look)

    def test_an_edited_scene_reopens_with_the_same_picture(self):
        viewer, browser = self.open(), self.browser
        loaded = self.shown(viewer)
        self.assertEqual(len(loaded), 3 * WIDTH * HEIGHT)
        self.assertLess(difference(loaded, viewer.picture()), 2)

        browser.drag((0.2, 0.2), (0.25, 0.22), (0.3, 0.25))
        viewer.until("state", lambda state: state["is_steered"])
        orbited = self.shown(viewer, unlike=loaded)
        self.assertGreater(difference(orbited, loaded), 2)

        browser.drop([self.puff_path], (0.25, 0.7))
        browser.find("#outline [data-list=volumes][aria-selected]")
        smoky = self.shown(viewer, unlike=orbited)

        browser.fill("[data-key=density] [type=number]", "0.75")
        viewer.until("selection", lambda selection: selection["density"] == 0.75)
        self.assertGreater(difference(self.shown(viewer, unlike=smoky), smoky), 0.3)

        browser.click("#save.unsaved")
        viewer.until_said("saved")
        viewer.until("state", lambda state: not state["is_steered"])
        edited = self.shown(viewer)
        self.assertEqual(browser.errors(), [])
        viewer.stop()

        scene = self.saved()
        self.assert_keeps_the_yard(scene)
        self.assertEqual(scene["volumes"][0]["density"], 0.75)
        self.assertEqual((self.folder / scene["volumes"][0]["file"]).read_bytes(), self.puff_path.read_bytes())
        self.assertLess(difference(self.shown(self.open()), edited), 0.01)

    def test_the_panels_edit_the_scene(self):
        viewer, browser = self.open(), self.browser
        self.shown(viewer)
        browser.find("#passes output")

        browser.drag((0.5, 0.5))
        self.assertEqual(self.text("#outline [aria-selected]"), MARKUP)
        self.assertEqual(self.text("#inspector h3"), MARKUP)
        self.assertEqual(browser.run("return document.images.length"), 1)

        browser.drag((0.465, 0.45), (0.55, 0.47), (0.65, 0.47))
        x, y, _ = viewer.until("scene", lambda scene: "position" in scene["models"][1])["models"][1]["position"]
        self.assertTrue(x > 0 and y == 0)
        browser.click("#undo:enabled")
        viewer.until("scene", lambda scene: scene == self.saved())

        browser.click("#add")
        browser.click("[data-create=spot]")
        browser.find("[data-key=outer_angle]")
        browser.click("[data-tab=options]")
        browser.fill("[data-key=exposure_stops] [type=number]", "99")
        self.assertIn("exposure_stops", self.text("#notices .passing.error"))
        browser.fill("[data-key=exposure_stops] [type=number]", "1.5")
        scene = viewer.until("scene", lambda scene: "exposure_stops" in scene["render"])
        self.assertEqual((scene["render"]["exposure_stops"], scene["lights"][1]["type"]), (1.5, "spot"))

        browser.click("#time")
        self.assertAlmostEqual(viewer.until("state", lambda state: state["time"])["time"], 5, delta=0.2)

        self.scene_path.write_text(json.dumps({"models": [{"file": "<b>.obj"}]}))
        self.assertIn("<b>.obj", self.text("#problem:not([hidden])"))
        self.assertEqual(browser.errors(), [])


if __name__ == "__main__":
    need("chromedriver")
    unittest.main()
