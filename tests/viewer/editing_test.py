"""What the window and the page have in common, through the page's routes."""

import json
import os
import shutil
import subprocess
import unittest

from viewing import CHEAP, FLOOR, PROGRAM, WebViewer, Yard, difference, eventually, pixels, yard

CHEAP_FLAGS = [f"--{name}={value}" for name, value in CHEAP.items()]


class Editing(Yard):
    def open(self, scene=None, *arguments):
        if scene:
            self.scene_path.write_text(json.dumps(scene))
        viewer = self.start(WebViewer, "scene.json", *arguments)
        viewer.until("state")
        return viewer

    def drag(self, viewer, start, end):
        viewer.send("press", x=start[0], y=start[1])
        viewer.send("point", x=end[0], y=end[1])
        viewer.send("lift")

    def rendered(self, *arguments):
        subprocess.run([PROGRAM, "render", "--quiet", *arguments, "-o", "out.png"], cwd=self.folder, check=True)
        return pixels((self.folder / "out.png").read_bytes())

    def test_bare_inputs_look_and_save_as_they_render(self):
        arguments = ["floor.obj", "puff.vdb", "--size", "64x36", *CHEAP_FLAGS]
        expected = self.rendered(*arguments)
        viewer = self.start(WebViewer, *arguments)
        self.assertLess(difference(viewer.picture(), expected), 0.05)
        viewer.send("save")
        viewer.until_said("saved scene-2.json")
        self.assertEqual(self.saved(), yard())
        self.assertLess(difference(self.rendered("scene-2.json", *arguments[2:]), expected), 0.05)

    def test_a_save_just_before_quitting_is_kept(self):
        viewer = self.open()
        viewer.picture()
        viewer.send("set", path=["fog"], value={"density": 0.05})
        viewer.until("file", lambda file: file["is_unsaved"])
        viewer.send("save")
        viewer.stop()
        self.assertEqual(self.saved()["fog"], {"density": 0.05})

    def test_it_follows_files_and_outlasts_broken_ones(self):
        viewer = self.open()
        first = viewer.picture()
        (self.folder / "floor.obj").write_text(FLOOR.replace("9", "1"))
        smaller = viewer.picture(unlike=first)

        (self.folder / "floor.obj").write_text("f 1 2 3\n")
        self.assertIn("floor.obj", viewer.until("problem"))
        self.assertEqual(viewer.picture(), smaller)
        (self.folder / "floor.obj").write_text(FLOOR)
        viewer.until("problem", lambda problem: not problem)
        self.assertLess(difference(viewer.picture(unlike=smaller), first), 0.01)

        viewer.send("set", path=["sky", "intensity"], value=2)
        self.scene_path.write_text('{"models": [')
        self.assertIn("scene.json: line 1", viewer.until("problem"))
        viewer.send("save")
        viewer.until_said("not saved")
        self.assertEqual(self.scene_path.read_text(), '{"models": [')

        self.scene_path.write_text(json.dumps({**yard(), "comment": "mended"}))
        viewer.until("scene", lambda scene: scene["comment"] == "mended")
        viewer.send("undo")
        viewer.until("scene", lambda scene: "intensity" in scene["sky"])

    def test_edits_keep_keyframes_and_respect_groups(self):
        scene = yard()
        scene["camera"]["keyframes"] = [{"time": 0, "fov": 35}, {"time": 2, "fov": 30}]
        scene["groups"] = [{"name": "turned", "rotation": [0, 0, 90], "scale": 2}]
        path = [{"time": 0, "position": [0, 0, 0]}, {"time": 1, "position": [0, 0, 0.25]}]
        scene["models"][1].update(group="turned", keyframes=path)
        viewer = self.open(scene, "--bloom", "0")
        viewer.send("select", list="models", index=1)
        marks = viewer.until("marks", lambda marks: any(mark[0] == "y" for mark in marks))
        x, y = next(mark[3:] for mark in marks if mark[0] == "y")
        self.drag(viewer, (x, y), (x, y - 0.1))
        viewer.send("wheel", steps=2)
        viewer.send("seek", time=0.5)
        viewer.send("set", path=["render", "bloom"], value=0.25)
        viewer.until("options", lambda options: options["bloom"] == "0.25")
        viewer.send("save")
        viewer.until_said("saved")

        saved = self.saved()
        self.assertEqual((saved["camera"], saved["render"]["time"]), (scene["camera"], 0.5))
        first, last = (keyframe["position"] for keyframe in saved["models"][1]["keyframes"])
        self.assertTrue(0.1 < first[0] < 0.4, first)
        self.assertEqual((first[1:], last), ([0, 0], [first[0], 0, 0.25]))

    def test_dropped_frames_play_as_one_volume(self):
        viewer = self.open()
        frames = [shutil.copy(self.puff_path, self.folder / f"puff_{number}.vdb") for number in (8, 9, 10)]
        viewer.send("drop", paths=[*map(str, frames), "notes.txt"], x=0.25, y=0.7)
        (volume,) = viewer.until("scene", lambda scene: "volumes" in scene)["volumes"]
        self.assertEqual(volume["file"], "puff_####.vdb")
        viewer.until("state", lambda state: state["length"] == 3 / 24)
        shutil.copy(self.puff_path, self.folder / "puff_11.vdb")
        viewer.until("state", lambda state: state["length"] == 4 / 24)

        viewer.send("select")
        viewer.until("selection", lambda selection: not selection)
        self.drag(viewer, (0.25, 0.55), (0.25, 0.55))
        self.assertEqual(viewer.until("selection")["list"], "volumes")

    def test_a_steered_camera_is_saved_as_it_is_seen(self):
        scene = yard()
        scene["camera"].update(type="orthographic", up=[0, 1, 0.2])
        viewer = self.open(scene)
        first = viewer.picture()
        viewer.send("wheel", steps=3)
        viewer.send("key", key="d", down=True)
        viewer.send("blur")
        viewer.send("press", x=0.5, y=0.5, button="right")
        viewer.send("point", x=0.52, y=0.5)
        viewer.send("lift")
        viewer.send("select", list="models", index=1)
        viewer.send("frame")
        viewer.send("show", view="normal")
        viewer.until("options", lambda options: options["view"] == "normal")
        steered = viewer.picture(unlike=first)
        viewer.send("save")
        viewer.until_said("saved")
        self.assertEqual(self.saved()["camera"]["target"], [0, 0.5, 0])
        self.assertAlmostEqual(self.saved()["camera"]["height"], 1.9, delta=0.01)
        self.assertLess(difference(self.rendered("scene.json", "--view", "normal"), steered), 0.3)

    def test_a_broken_input_is_awaited_and_a_dropped_scene_opens(self):
        (self.folder / "late.obj").write_text("f 1 2 3\n")
        viewer = self.start(WebViewer, "late.obj", "--size", "32x18", *CHEAP_FLAGS)
        self.assertIn("late.obj", viewer.until("problem"))
        (self.folder / "late.obj").write_text(FLOOR)
        viewer.until("scene", lambda scene: scene.get("models") == [{"file": "late.obj"}])
        viewer.until("state")
        viewer.send("drop", paths=["scene.json"])
        viewer.until_said("unsaved edits")
        viewer.send("undo")
        viewer.send("drop", paths=["scene.json"])
        viewer.until("scene", lambda scene: scene == yard())
        self.assertFalse(viewer.until("file", lambda file: file["path"] == "scene.json")["can_undo"])

    def test_it_shows_a_live_world(self):
        environment = {**os.environ, "BRUME_TOKEN": "open-sesame"}
        words = [PROGRAM, "serve", "--world", "scene.json", "--port", "0", "--quiet"]
        host = self.enterContext(subprocess.Popen(words, cwd=self.folder, env=environment, stdout=subprocess.PIPE))
        self.addCleanup(host.terminate)
        _, world = (host.stdout.readline().decode().strip() for _ in range(2))
        viewer = self.start(WebViewer, "--connect", world, "--size", "96x54", "--frame-ms", "99999", *CHEAP_FLAGS)
        self.assertFalse(viewer.until("state", lambda state: state["picture"])["has_timeline"])
        expected = self.rendered("scene.json")
        eventually(lambda: difference(pixels(viewer.request("GET", "picture.png")[1]), expected) < 4)

    def test_all_that_it_creates_loads(self):
        viewer = self.open()
        kinds = ["point", "spot", "rectangle", "tube", "sun", "smoke", "fire", "fog", "water"]
        commands = [{"do": "create", "kind": kind} for kind in kinds] + [{"do": "save"}]
        self.assertEqual(viewer.request("POST", "commands", json.dumps(commands))[0], 204)
        viewer.until_said("saved")
        scene = self.saved()
        self.assertEqual([light["type"] for light in scene["lights"][1:]], kinds[:5])
        self.assertEqual([volume["name"] for volume in scene["volumes"] if "fluid" in volume], kinds[5:7])
        self.assertTrue(scene["fog"] and scene["water"])

    def test_requests_need_the_token_and_sense(self):
        viewer = self.open()
        self.assertTrue(viewer.url.startswith("http://127.0.0.1:"))
        for root in ("/", "/" + "0" * 32 + "/"):
            for method, route in (("GET", ""), ("GET", "picture.png"), ("POST", "commands"), ("PUT", "uploads/a")):
                self.assertEqual(viewer.request(method, route, root=root)[0], 403)
        for body in ("", "{}", "[1]", '[{"do": "scene"}]', '[{"do": "seek", "time": "soon"}]'):
            self.assertEqual(viewer.request("POST", "commands", body)[0], 400)
        viewer.send("set", path=["models", 7, "scale"], value=2)
        viewer.until_said("no such entry")

        self.assertEqual(viewer.request("PUT", "uploads/a/b%20c.vdb", b"first"), (201, b"uploads/a/b c.vdb"))
        self.assertEqual(viewer.request("PUT", "uploads/a/b%20c.vdb", b"second")[0], 409)
        self.assertEqual(viewer.request("PUT", "uploads/../d.vdb", b"third")[0], 400)
        self.assertEqual([path.read_bytes() for path in (self.folder / "uploads/a").iterdir()], [b"first"])
        viewer.send("drop", paths=["uploads/a/b c.vdb"])
        viewer.until_said("b c.vdb")
        self.assertEqual(viewer.facts()["scene"], yard())


if __name__ == "__main__":
    unittest.main()
