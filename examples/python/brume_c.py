"""As much of <brume/brume.h> as brume_batch.py needs, for ctypes.

A struct may stop before the C one does: its `struct_size` tells the library where.
"""

import ctypes as c
from collections.abc import Sequence
from typing import Any

MAX_UNREAD_PICTURES = 3
OUTPUT_DISPLAY = 1 << 0
OUTPUT_DEPTH = 1 << 2
OUTPUT_ID = 1 << 6
PROJECTION_INTRINSICS = 2


class Handle(c.Structure):
    """Any of the structs that hold a brume_id."""

    _fields_ = [("id", c.c_uint64)]


class Transform(c.Structure):
    _fields_ = [
        ("position", c.c_double * 3),
        ("rotation", c.c_double * 3),
        ("quaternion", c.c_double * 4),
        ("scale", c.c_double * 3),
        ("matrix", c.c_double * 16),
    ]


class Sized(c.Structure):
    _fields_: Sequence[Any] = [("struct_size", c.c_size_t)]

    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=c.sizeof(self), **fields)


class LoadDesc(Sized):
    _fields_ = [("paths", c.POINTER(c.c_char_p)), ("path_count", c.c_size_t)]


class ModelDesc(Sized):
    _fields_ = [("label", c.c_char_p), ("path", c.c_char_p)]


class InstanceDesc(Sized):
    _fields_ = [
        ("label", c.c_char_p),
        ("literal", c.c_uint32),
        ("hidden", c.c_bool),
        ("model", Handle),
        ("mesh", Handle),
        ("material", Handle),
        ("transform", Transform),
    ]


class CameraDesc(Sized):
    _fields_ = [
        ("label", c.c_char_p),
        ("aim", c.c_int),
        ("projection", c.c_int),
        ("instance", Handle),
        ("position", c.c_double * 3),
        ("target", c.c_double * 3),
        ("up", c.c_double * 3),
        ("fov", c.c_double),
        ("height_m", c.c_double),
        ("fx", c.c_double),
        ("fy", c.c_double),
        ("cx", c.c_double),
        ("cy", c.c_double),
    ]


class CameraState(Sized):
    _fields_ = [
        ("orthographic", c.c_bool),
        ("world_from_camera", c.c_double * 16),
        ("fx", c.c_double),
        ("fy", c.c_double),
        ("cx", c.c_double),
        ("cy", c.c_double),
    ]


class ViewDesc(Sized):
    _fields_ = [("label", c.c_char_p), ("width", c.c_uint32), ("height", c.c_uint32)]


class FrameDesc(Sized):
    _fields_ = [
        ("camera", Handle),
        ("samples", c.c_uint32),
        ("outputs", c.c_uint32),
        ("discard", c.c_bool),
        ("wait", c.c_bool),
    ]


class Picture(Sized):
    _fields_ = [
        ("width", c.c_uint32),
        ("height", c.c_uint32),
        ("display", c.POINTER(c.c_uint8)),
        ("linear", c.POINTER(c.c_float)),
        ("depth", c.POINTER(c.c_float)),
        ("normal", c.POINTER(c.c_float)),
        ("albedo", c.POINTER(c.c_float)),
        ("motion", c.POINTER(c.c_float)),
        ("id", c.POINTER(c.c_uint32)),
    ]


# The arguments that follow the context. Each of these calls gives a brume_result.
CALLS: dict[str, list[Any]] = {
    "context_set_option": [c.c_char_p, c.c_char_p],
    "scene_load": [c.POINTER(LoadDesc)],
    "scene_set_time": [c.c_double],
    "model_create": [c.POINTER(ModelDesc), c.POINTER(Handle)],
    "instance_create": [c.POINTER(InstanceDesc), c.POINTER(Handle)],
    "instance_find": [c.c_uint32, c.POINTER(Handle)],
    "camera_create": [c.POINTER(CameraDesc), c.POINTER(Handle)],
    "camera_resolve": [Handle, c.c_uint32, c.c_uint32, c.POINTER(CameraState)],
    "view_create": [c.POINTER(ViewDesc), c.POINTER(Handle)],
    "view_cut": [Handle],
    "view_render": [Handle, c.POINTER(FrameDesc)],
    "view_read": [Handle, c.POINTER(Picture)],
    "object_move": [c.c_uint64, c.POINTER(Transform)],
    "object_wait": [c.c_uint64],
    "object_destroy": [c.c_uint64],
}


class BrumeError(Exception):
    pass


class Context:
    def __init__(self) -> None:
        self._library = c.CDLL("libbrume.so.0")
        self._library.brume_context_error.restype = c.c_char_p
        for name, arguments in CALLS.items():
            getattr(self._library, f"brume_{name}").argtypes = [c.c_void_p, *arguments]
        self._pointer = c.c_void_p()
        self._check(self._library.brume_context_create(None, c.byref(self._pointer)))

    def close(self) -> None:
        self._library.brume_context_destroy(self._pointer)
        self._pointer = c.c_void_p()

    def call(self, name: str, *arguments: object) -> None:
        self._check(getattr(self._library, f"brume_{name}")(self._pointer, *arguments))

    def create(self, kind: str, desc: Sized) -> Handle:
        handle = Handle()
        self.call(f"{kind}_create", desc, handle)
        return handle

    def destroy(self, handle: Handle) -> None:
        self.call("object_destroy", handle.id)

    def _check(self, result: int) -> None:
        if result != 0:
            cause = self._library.brume_context_error(self._pointer)
            raise BrumeError(cause.decode(errors="replace"))
