"""The Python example against geometry that is known exactly, and against the C headers."""

import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

import brume_c  # type: ignore[import]
from brume_batch import Camera, Scene, look_at, pinhole  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 48, 36

# A cube from -1 to 1, with red faces on X and green ones elsewhere: two meshes in one model.
CUBE = """mtllib cube.mtl
v -1 -1 -1\nv 1 -1 -1\nv -1 1 -1\nv 1 1 -1\nv -1 -1 1\nv 1 -1 1\nv -1 1 1\nv 1 1 1
o ends\nusemtl red\nf 1 5 7 3\nf 2 4 8 6
o sides\nusemtl green\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7
"""
PAINTS = "newmtl red\nKd 0.8 0 0\nnewmtl green\nKd 0 0.8 0\n"


def placing(position, scale, radians=0.0):
    cosine, sine = np.cos(radians), np.sin(radians)
    matrix = np.eye(4)
    matrix[:3, :3] = np.array([[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]]) * scale
    matrix[:3, 3] = position
    return matrix


LABELS = [7, 300, 7]
PLACES = [placing([0, 0, 0], 0.7), placing([1.6, 0.3, 0.4], [0.3, 0.9, 0.5], 0.6), placing([-1, 1, 1], 0.4, 2)]
FLOOR = placing([0, -1.5, 0], [2, 0.1, 2])

ROLL = np.array([[0.8, -0.6, 0, 0], [0.6, 0.8, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
CAMERAS = [
    Camera(look_at([6, 0.2, 0.1], [0, 0, 0]), pinhole(WIDTH, HEIGHT, 40)),
    Camera(look_at([0.1, 7, 0.2], [0.1, 0, 0.2]), pinhole(WIDTH, HEIGHT, 50)),
    Camera(look_at([-2, 2, 3], [0, 0, 0]), pinhole(WIDTH, HEIGHT, 90)),
    Camera(look_at([1, 3, -5], [0, 0, 0]) @ ROLL, np.array([[50, 0, 19.25], [0, 38, 21], [0, 0, 1]])),
    Camera(look_at([0, 1, 30], [0, 0, 0]), pinhole(WIDTH, HEIGHT, 8)),
]


def rays_of(batch, index):
    """The origin, and each pixel's step for a metre of depth, in the world."""
    rows, columns = np.indices(batch.depth.shape[1:])
    pixels = np.stack([columns, rows, np.ones_like(rows)], axis=-1)
    pose = batch.world_from_camera[index]
    return pose[:3, 3], pixels @ np.linalg.inv(batch.intrinsics[index]).T @ pose[:3, :3].T


def in_cube(place, points):
    return (points - place[:3, 3]) @ np.linalg.inv(place[:3, :3]).T


def depth_of_cube(place, origin, steps):
    start = in_cube(place, origin)
    with np.errstate(divide="ignore"):
        ends = np.stack([(side - start) / (in_cube(place, origin + steps) - start) for side in (-1, 1)])
    entering, leaving = ends.min(axis=0).max(axis=-1), ends.max(axis=0).min(axis=-1)
    return np.where((0 < entering) & (entering < leaving), entering, np.inf)


def setUpModule():
    global folder
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    folder = Path(scratch.name)
    os.environ["BRUME_CACHE"] = str(folder / "store")
    (folder / "cube.obj").write_text(CUBE)
    (folder / "cube.mtl").write_text(PAINTS)
    floor = {"file": "cube.obj", "position": list(FLOOR[:3, 3]), "scale": list(FLOOR.diagonal()[:3])}
    backdrop = {"models": [floor], "sky": {"color": 1}, "render": {"gi": "sky"}}
    (folder / "backdrop.json").write_text(json.dumps(backdrop))


class Rendering(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scene = cls.enterClassContext(Scene({"quality": "low"}))
        cls.scene.load(folder / "backdrop.json")
        cls.ids = [cls.scene.add(folder / "cube.obj", *pair) for pair in zip(LABELS, PLACES)]
        cls.batch = cls.scene.render(CAMERAS, WIDTH, HEIGHT, samples=2)

    def test_the_poses_and_intrinsics_are_those_that_were_asked_for(self):
        np.testing.assert_allclose(self.batch.intrinsics, [camera.intrinsics for camera in CAMERAS])
        poses = [camera.world_from_camera for camera in CAMERAS]
        np.testing.assert_allclose(self.batch.world_from_camera, poses, atol=1e-12)

    def test_depth_unprojects_onto_the_model_that_the_id_names(self):
        self.assertEqual(self.ids, [1, 2, 3])
        rays = [rays_of(self.batch, index) for index in range(len(CAMERAS))]
        points = np.stack([origin + depth[..., None] * steps for (origin, steps), depth in zip(rays, self.batch.depth)])
        for model_id, place in zip(self.ids, PLACES):
            shown = self.batch.ids == model_id
            self.assertGreaterEqual(np.sum(shown.any(axis=(1, 2))), 4)
            np.testing.assert_allclose(np.abs(in_cube(place, points[shown])).max(axis=-1), 1, atol=1e-4)

    def test_ids_and_labels_are_those_of_the_nearest_surface(self):
        for index in range(len(CAMERAS)):
            depths = np.stack([depth_of_cube(place, *rays_of(self.batch, index)) for place in [FLOOR, *PLACES]])
            nearest = depths.argmin(axis=0)
            # A pixel's middle that lies within 1/256 of an outline may fall either way.
            self.assertLessEqual(np.sum(self.batch.ids[index] != nearest), 2)
            self.assertLessEqual(np.sum((self.batch.depth[index] == 0) != np.isinf(depths).all(axis=0)), 2)
        np.testing.assert_array_equal(self.batch.labels, np.array([0, *LABELS])[self.batch.ids])

    def test_colour_is_red_green_blue_and_lines_up_with_the_ids(self):
        red, green, blue = np.median(self.batch.color[0][self.batch.ids[0] == 1], axis=0)
        self.assertGreater(red, max(green, blue) + 40)
        red, green, blue = np.median(self.batch.color[1][self.batch.ids[1] == 1], axis=0)
        self.assertGreater(green, max(red, blue) + 40)

    def test_a_picture_is_the_same_alone_as_in_a_batch(self):
        alone = self.scene.render(CAMERAS[3:4], WIDTH, HEIGHT, samples=2)
        for name, array in vars(alone).items():
            np.testing.assert_array_equal(array[0], getattr(self.batch, name)[3], name)

    def test_a_moved_model_keeps_its_id(self):
        self.addCleanup(self.scene.move, 3, PLACES[2])
        self.scene.move(3, placing([4, 0, 0], [0.1, 5, 5]))
        self.scene.set_time(1)
        moved = self.scene.render(CAMERAS[:1], WIDTH, HEIGHT, samples=1)
        np.testing.assert_array_equal(moved.ids, 3)

    def test_bad_input_is_refused_and_the_scene_goes_on(self):
        with self.assertRaisesRegex(brume_c.BrumeError, "missing.glb"):
            self.scene.add(folder / "missing.glb", 1)
        with self.assertRaisesRegex(brume_c.BrumeError, "qualty"):
            Scene({"qualty": "low"})
        with self.assertRaisesRegex(ValueError, "pose"):
            Camera(np.diag([1.0, 1, -1, 1]), CAMERAS[0].intrinsics)
        np.testing.assert_array_equal(self.scene.render(CAMERAS[:1], WIDTH, HEIGHT, 1).ids[0], self.batch.ids[0])

    def test_the_script_saves_a_batch(self):
        script = ROOT / "examples/python/synthetic_data.py"
        words = "cube.obj --backdrop backdrop.json -o out.npz --cameras 2 --size 16 12 --quality low"
        subprocess.run([sys.executable, "-B", script, *words.split()], cwd=folder, check=True)
        with np.load(folder / "out.npz") as saved:
            self.assertEqual(saved["color"].shape, (2, 12, 16, 3))
            self.assertEqual(list(saved["labels"][:, 6, 8]), [1, 1])


C_TYPES = {
    ctypes.c_bool: "bool",
    ctypes.c_char_p: "const char *const",
    ctypes.c_double: "double",
    ctypes.c_float: "float",
    ctypes.c_int: "unsigned",  # which the compiler makes of these enums
    ctypes.c_uint8: "uint8_t",
    ctypes.c_uint32: "uint32_t",
    ctypes.c_uint64: "uint64_t",
}


def conditions_for(struct):
    """C expressions that hold if it is laid out as the start of its namesake is."""
    name = "brume" + re.sub("[A-Z]", r"_\g<0>", struct.__name__).lower()
    name = "brume_instance" if struct is brume_c.Handle else name
    yield f"sizeof({name}) {'>=' if issubclass(struct, brume_c.Sized) else '=='} {ctypes.sizeof(struct)}"
    for field, kind in struct._fields_:
        member = f"(({name} *)0)->{field}"
        yield f"offsetof({name}, {field}) == {getattr(struct, field).offset}"
        yield f"sizeof({member}) == {ctypes.sizeof(kind)}"
        if issubclass(kind, (ctypes.Array, ctypes._Pointer)):
            member, kind = f"*{member}", kind._type_
        if kind in C_TYPES:
            yield f"__builtin_types_compatible_p(__typeof__({member}), {C_TYPES[kind]})"


class Headers(unittest.TestCase):
    def test_the_structs_and_constants_are_those_of_the_headers(self):
        conditions = []
        for name, value in vars(brume_c).items():
            if isinstance(value, int):
                conditions.append(f"BRUME_{name} == {value}")
            elif isinstance(value, type) and issubclass(value, ctypes.Structure) and value is not brume_c.Sized:
                conditions.extend(conditions_for(value))
        self.assertGreater(len(conditions), 100)
        source = "#include <brume/brume.h>\n" + "".join(f'_Static_assert({each}, "{each}");\n' for each in conditions)
        subprocess.run(["cc", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-"], input=source.encode(), check=True)


if __name__ == "__main__":
    unittest.main()
