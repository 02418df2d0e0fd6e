#!/usr/bin/env python3
"""Renders models from cameras on a ring around the origin, and saves the arrays of the batch."""

import argparse
import sys
from pathlib import Path

import numpy as np

from brume_batch import Camera, Scene, look_at, pinhole
from brume_c import BrumeError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, help="their labels count from 1")
    parser.add_argument("-o", "--output", required=True, type=Path, help="a .npz file")
    parser.add_argument("--backdrop", type=Path, help="a scene file or a sky; daylight by default")
    parser.add_argument("--cameras", type=int, default=8)
    parser.add_argument("--distance", type=float, default=8, help="of the cameras, in metres")
    parser.add_argument("--size", type=int, nargs=2, default=(640, 480), metavar=("W", "H"))
    parser.add_argument("--quality", default="high")
    return parser.parse_args()


def ring_of_cameras(count: int, distance_m: float, width: int, height: int) -> list[Camera]:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    directions = [np.array([0.9 * np.sin(angle), 0.436, 0.9 * np.cos(angle)]) for angle in angles]
    intrinsics = pinhole(width, height, vertical_degrees=45)
    return [Camera(look_at(distance_m * away, [0, 0, 0]), intrinsics) for away in directions]


def main() -> None:
    arguments = parse_arguments()
    cameras = ring_of_cameras(arguments.cameras, arguments.distance, *arguments.size)
    with Scene({"quality": arguments.quality}) as scene:
        if arguments.backdrop:
            scene.load(arguments.backdrop)
        for label, path in enumerate(arguments.models, 1):
            scene.add(path, label)
        batch = scene.render(cameras, *arguments.size)
    np.savez_compressed(arguments.output, **vars(batch))


if __name__ == "__main__":
    try:
        main()
    except (BrumeError, OSError, ValueError) as error:
        sys.exit(f"synthetic_data: {error}")
