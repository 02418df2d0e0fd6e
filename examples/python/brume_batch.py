"""Colour, depth, ids and labels as NumPy arrays, for a batch of cameras.

The world is glTF's: metres, right-handed, +Y up. Cameras are OpenCV's: +X right, +Y down and +Z
forward, with the middle of the top left pixel at (0, 0). So the pixel in row v and column u shows

    world_from_camera @ [*(depth[v, u] * inverse(intrinsics) @ [u, v, 1]), 1]
"""

import ctypes
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

import brume_c as api

# Brume's own cameras look along -Z with +Y up, and their top left pixel's middle is (0.5, 0.5).
FLIP_Y_AND_Z = np.diag([1.0, -1.0, -1.0, 1.0])
PIXEL_MIDDLE = 0.5


@dataclass(frozen=True)
class Camera:
    world_from_camera: NDArray[np.float64]  # (4, 4)
    intrinsics: NDArray[np.float64]  # (3, 3), in pixels

    def __post_init__(self) -> None:
        if self.world_from_camera.shape != (4, 4) or self.intrinsics.shape != (3, 3):
            raise ValueError("a camera takes a 4x4 pose and 3x3 intrinsics")
        turn = self.world_from_camera[:3, :3]
        if not np.allclose(turn.T @ turn, np.eye(3), atol=1e-3) or np.linalg.det(turn) < 0:
            raise ValueError("a camera's pose may only turn and move it")
        if self.intrinsics[0, 1] != 0 or not np.all(self.intrinsics.diagonal() > 0):
            raise ValueError("a camera's intrinsics must have positive focal lengths and no skew")


@dataclass(frozen=True)
class Batch:
    color: NDArray[np.uint8]  # (cameras, height, width, 3): sRGB
    depth: NDArray[np.float32]  # (cameras, height, width): metres along +Z; 0 with no surface
    ids: NDArray[np.uint32]  # the same shape: from Scene.add; 0 for all else
    labels: NDArray[np.int32]  # the same shape: as given to Scene.add; 0 for all else
    world_from_camera: NDArray[np.float64]  # (cameras, 4, 4)
    intrinsics: NDArray[np.float64]  # (cameras, 3, 3)


def look_at(position: ArrayLike, target: ArrayLike) -> NDArray[np.float64]:
    """The pose of an upright camera. One that looks straight up or down has +X on its right."""
    forward = np.subtract(target, position, dtype=np.float64)
    right = np.cross(forward, [0, 1, 0]) if forward[[0, 2]].any() else np.array([1.0, 0, 0])
    axes = np.column_stack([right, np.cross(forward, right), forward])
    pose = np.eye(4)
    pose[:3, :3] = axes / np.linalg.norm(axes, axis=0)
    pose[:3, 3] = position
    return pose


def pinhole(width: int, height: int, vertical_degrees: float) -> NDArray[np.float64]:
    """Intrinsics with square pixels, centred on the picture."""
    focal = height / 2 / np.tan(np.radians(vertical_degrees) / 2)
    return np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])


def _transform(world_from_model: ArrayLike) -> api.Transform:
    if np.shape(world_from_model) != (4, 4):
        raise ValueError("a model is placed by a 4x4 matrix")
    return api.Transform(matrix=tuple(np.ravel(world_from_model, order="F")))


def _camera_desc(camera: Camera) -> api.CameraDesc:
    _, down, forward, position = camera.world_from_camera[:3].T
    return api.CameraDesc(
        projection=api.PROJECTION_INTRINSICS,
        position=tuple(position),
        target=tuple(position + forward),
        up=tuple(-down),
        fx=camera.intrinsics[0, 0],
        fy=camera.intrinsics[1, 1],
        cx=camera.intrinsics[0, 2] + PIXEL_MIDDLE,
        cy=camera.intrinsics[1, 2] + PIXEL_MIDDLE,
    )


class Scene:
    """Use it in a `with`. `options` are those of docs/options.md, such as {"device": "1"}."""

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        self._context = api.Context()
        self._instances: list[api.Handle] = []
        self._id_of_instance: dict[int, int] = {}
        self._label_of_id = [0]
        with ExitStack() as on_failure:
            on_failure.callback(self._context.close)
            for name, value in (options or {}).items():
                self._context.call("context_set_option", name.encode(), value.encode())
            on_failure.pop_all()

    def __enter__(self) -> "Scene":
        return self

    def __exit__(self, *exception: object) -> None:
        self._context.close()

    def load(self, path: str | Path) -> None:
        """Adds a scene file, a sky, a volume or a model as a backdrop, which has no id or label."""
        paths = ctypes.pointer(ctypes.c_char_p(os.fsencode(path)))
        self._context.call("scene_load", api.LoadDesc(paths=paths, path_count=1))

    def add(self, path: str | Path, label: int, world_from_model: ArrayLike = np.eye(4)) -> int:
        """Places a model, and gives its id: 1 for the first. A file is loaded only once."""
        model = self._context.create("model", api.ModelDesc(path=os.fsencode(path)))
        try:
            self._context.call("object_wait", model.id)
            desc = api.InstanceDesc(model=model, transform=_transform(world_from_model))
            instance = self._context.create("instance", desc)
        finally:
            self._context.destroy(model)
        self._instances.append(instance)
        self._label_of_id.append(label)
        self._id_of_instance[instance.id] = len(self._instances)
        return len(self._instances)

    def move(self, model_id: int, world_from_model: ArrayLike) -> None:
        if not 1 <= model_id <= len(self._instances):
            raise ValueError(f"no model has the id {model_id}")
        instance = self._instances[model_id - 1]
        self._context.call("object_move", instance.id, _transform(world_from_model))

    def set_time(self, seconds: float) -> None:
        self._context.call("scene_set_time", seconds)

    def render(self, cameras: Sequence[Camera], width: int, height: int, samples: int = 8) -> Batch:
        """Colour is the mean of `samples` frames. All else is taken at the pixels' middles."""
        if min(width, height, samples) < 1:
            raise ValueError("width, height and samples must be at least 1")
        shape = (len(cameras), height, width)
        batch = Batch(
            color=np.empty((*shape, 3), np.uint8),
            depth=np.empty(shape, np.float32),
            ids=np.empty(shape, np.uint32),
            labels=np.empty(shape, np.int32),
            world_from_camera=np.empty((len(cameras), 4, 4)),
            intrinsics=np.empty((len(cameras), 3, 3)),
        )
        view = self._context.create("view", api.ViewDesc(width=width, height=height))
        try:
            # Reading lags behind, so the device draws the next cameras while NumPy works.
            lag = api.MAX_UNREAD_PICTURES - 1
            for index in range(len(cameras) + lag):
                if index < len(cameras):
                    self._queue(view, cameras[index], samples, batch, index)
                if index >= lag:
                    self._read(view, batch, index - lag)
        finally:
            self._context.destroy(view)
        return batch

    def _queue(
        self, view: api.Handle, camera: Camera, samples: int, batch: Batch, index: int
    ) -> None:
        outputs = api.OUTPUT_DISPLAY | api.OUTPUT_DEPTH | api.OUTPUT_ID
        _, height, width = batch.depth.shape
        state = api.CameraState()
        placed = self._context.create("camera", _camera_desc(camera))
        try:
            self._context.call("camera_resolve", placed, width, height, state)
            # After a cut, a picture owes nothing to the cameras before it.
            self._context.call("view_cut", view)
            frame = api.FrameDesc(camera=placed, samples=samples, outputs=outputs, wait=True)
            self._context.call("view_render", view, frame)
        finally:
            self._context.destroy(placed)
        pose = np.reshape(state.world_from_camera, (4, 4), order="F")
        batch.world_from_camera[index] = pose @ FLIP_Y_AND_Z
        batch.intrinsics[index] = [
            [state.fx, 0, state.cx - PIXEL_MIDDLE],
            [0, state.fy, state.cy - PIXEL_MIDDLE],
            [0, 0, 1],
        ]

    def _read(self, view: api.Handle, batch: Batch, index: int) -> None:
        picture = api.Picture()
        self._context.call("view_read", view, picture)
        shape = (picture.height, picture.width)
        batch.color[index] = np.ctypeslib.as_array(picture.display, (*shape, 4))[..., :3]
        batch.depth[index] = np.ctypeslib.as_array(picture.depth, shape)
        batch.ids[index] = self._model_ids(np.ctypeslib.as_array(picture.id, shape))
        batch.labels[index] = np.take(self._label_of_id, batch.ids[index])

    def _model_ids(self, pixel_ids: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """Brume numbers each mesh that it draws, and a model may have many."""
        distinct = np.unique(pixel_ids)
        found = np.array([self._model_id(int(each)) for each in distinct], np.uint32)
        return found[np.searchsorted(distinct, pixel_ids)]

    def _model_id(self, pixel_id: int) -> int:
        instance = api.Handle()
        self._context.call("instance_find", pixel_id, instance)
        return self._id_of_instance.get(instance.id, 0)
