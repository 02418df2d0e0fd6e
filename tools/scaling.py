#!/usr/bin/env python3
"""Shows how time and memory grow from the usual instances, lights, volumes, frames and voxels to
ten times as many. Each job is added to one small scene, whose own cost is subtracted, so a ratio
above 10 grows faster than the job. Words that it does not know go to `brume render`.
For example: tools/scaling.py build/brume --size 32x18 --scale 0.1 --gi sky"""

import argparse
import itertools
import json
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import time
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

USUAL = {"instances": 10_000, "lights": 200, "volumes": 10, "frames": 100, "voxels": 1_000_000}
# Enough of each to need every shader, so that no measured run compiles one.
BASE = Counter(instances=16, lights=16, volumes=2, frames=8, voxels=32_768)
COLUMNS = ("CPU s", "wall s", "peak MiB", "GPU ms", "GPU MiB")
YARD_M = 40
LEAF_VOXELS = 8**3
MEBIBYTE = 2**20
CRATE = Path(__file__).resolve().parent.parent / "bench/crate.obj"

Entry = dict[str, object]


def vdb_text(text: str) -> bytes:
    return struct.pack("<I", len(text)) + text.encode()


def vdb_node(children: Iterable[int], slots: int) -> bytes:
    """The mask of children, an empty one of tiles, and the code and zeros of unpacked values."""
    mask = sum(1 << child for child in children).to_bytes(slots // 8, "little")
    return mask + bytes(slots // 8) + b"\6" + bytes(4 * slots)


def vdb_grid(leaf_count: int, seed: int) -> Iterator[bytes]:
    """A raw float grid: a cube of leaves, whose top layers may be missing."""
    cells = itertools.product(range(math.ceil(leaf_count ** (1 / 3))), repeat=3)
    nodes = defaultdict(list)
    for y, x, z in itertools.islice(cells, leaf_count):
        nodes[x // 16 << 10 | y // 16 << 5 | z // 16].append(x % 16 << 8 | y % 16 << 4 | z % 16)
    identity = (row == column for row in range(4) for column in range(4))
    yield bytes(8) + vdb_text("AffineMap") + struct.pack("<16d", *identity)
    yield struct.pack("<IfII3i", 1, 0, 0, 1, 0, 0, 0) + vdb_node(nodes, 32**3)
    all_active = b"\xff" * (LEAF_VOXELS // 8)
    for _, leaves in sorted(nodes.items()):
        yield vdb_node(leaves, 16**3) + all_active * len(leaves)
    # Each leaf is its own window on one run of noise, since equal bricks would be stored once.
    generator = random.Random(seed)
    noise = array("f", (generator.random() for _ in range(leaf_count * 5 + LEAF_VOXELS)))
    for first in range(0, leaf_count * 5, 5):
        yield all_active + b"\6" + noise[first : first + LEAF_VOXELS].tobytes()


def write_vdb(path: Path, voxel_count: int, seed: int) -> None:
    """As a stream, which needs no offsets."""
    magic, versions, uuid = 0x56444220, (224, 10, 0), b"00000000-0000-0000-0000-000000000000"
    with path.open("wb") as file:
        file.write(struct.pack("<q3I?36sII", magic, *versions, False, uuid, 0, 1))
        file.write(vdb_text("density") + vdb_text("Tree_float_5_4_3") + vdb_text("") + bytes(24))
        file.writelines(vdb_grid(math.ceil(voxel_count / LEAF_VOXELS), seed))


def scatter(count: int, height_m: float) -> Iterator[Entry]:
    """Places all over the yard. One in ten moves, so that frames have work to do."""
    generator = random.Random(height_m)
    for index in range(count):
        x, z = (round(generator.uniform(-0.5, 0.5) * YARD_M, 3) for _ in range(2))
        path = [{"time": second, "position": [x + second % 2, height_m, z]} for second in range(3)]
        yield {"position": [x, height_m, z]} if index % 10 else {"keyframes": path, "repeat": True}


def list_models(count: int) -> Iterator[Entry]:
    yield {"file": str(CRATE), "scale": [YARD_M, 0.01, YARD_M]}
    for place in scatter(count, 0):
        yield place | {"file": str(CRATE), "scale": 0.1}


def list_lights(count: int) -> Iterator[Entry]:
    yield {"type": "sun", "intensity": 10, "direction": [-1, -2, -1]}
    for place in scatter(count, 2):
        yield place | {"type": "point", "intensity": 50, "range": 4}


def make_volumes(folder: Path, count: int, voxel_count: int) -> Iterator[Entry]:
    """Each has a file of its own, and the first has the job's voxels."""
    for index, place in enumerate(scatter(count, 0.2)):
        write_vdb(folder / f"{index}.vdb", BASE["voxels"] if index else voxel_count, index)
        yield place | {"file": f"{index}.vdb", "fit": 3 if index else 12, "stand": True, "density": 0.5}


def write_scene(folder: Path, counts: Counter[str]) -> None:
    """An entry at a time, because a child's peak memory starts from that of this process."""
    lists = {
        "models": list_models(counts["instances"]),
        "lights": list_lights(counts["lights"]),
        "volumes": make_volumes(folder, counts["volumes"], counts["voxels"]),
    }
    with (folder / "scene.json").open("w") as file:
        file.write('{"sky": {"color": 1}, "camera": {"position": [0, 35, 45], "target": [0, 0, 0]}')
        for key, entries in lists.items():
            file.write(f',\n"{key}": [{json.dumps(next(entries))}')
            file.writelines(f",\n{json.dumps(entry)}" for entry in entries)
            file.write("]")
        file.write("}")


def measure(command: list[str], counts: Counter[str]) -> list[float]:
    """Gives the COLUMNS. The store starts empty, so converting the files counts too."""
    with tempfile.TemporaryDirectory() as folder:
        write_scene(Path(folder), counts)
        job = [f"{folder}/scene.json", "-o", f"{folder}/####.jpg", "--stats", f"{folder}/stats.json"]
        job += ["--frames", f"0-{counts['frames'] - 1}", "--warm-up-frames", "2"]
        start = time.monotonic()
        process = subprocess.Popen(command + job, env=os.environ | {"BRUME_CACHE": f"{folder}/store"})
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.monotonic() - start
        if status != 0:
            sys.exit(f"{command[0]} failed on {dict(counts)}")
        stats = json.loads(Path(folder, "stats.json").read_text())
    on_host = [usage.ru_utime + usage.ru_stime, wall_seconds, usage.ru_maxrss / 1024]
    return [*on_host, stats["frame_ms"], stats["gpu_bytes"] / MEBIBYTE]


def growth(base: float, usual: float, tenfold: float) -> str:
    """A job that adds less than a twentieth to the base is lost in its noise, and gets no ratio."""
    added, added_tenfold = usual - base, tenfold - base
    ratio = f" ({added_tenfold / added:.1f}x)" if added > base / 20 else ""
    return f"{added:+.2f}, {added_tenfold:+.2f}{ratio}"


def print_row(name: str, cells: Iterable[str]) -> None:
    print(f"| {name:26} |", *(f"{cell:24} |" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("brume", help="the program")
    parser.add_argument("--size", default="1920x1080", help="of the pictures")
    parser.add_argument("--scale", type=float, default=1, help=f"multiplies the usual counts: {USUAL}")
    parser.add_argument("--only", choices=USUAL, action="append", help="runs this job; may be repeated")
    arguments, options = parser.parse_known_args()
    command = [arguments.brume, "render", "--quiet", "--size", arguments.size, *options]
    measure(command, BASE)  # fills the driver's cache of shaders
    base = measure(command, BASE)
    print_row("Job", COLUMNS)
    print_row("---", ["---"] * len(COLUMNS))
    print_row("The base scene", (f"{value:.2f}" for value in base))
    for job in arguments.only or USUAL:
        count = max(1, round(USUAL[job] * arguments.scale))
        usual, tenfold = (measure(command, BASE + Counter({job: count * factor})) for factor in (1, 10))
        print_row(f"+{count}, +{10 * count} {job}", map(growth, base, usual, tenfold))


if __name__ == "__main__":
    main()
