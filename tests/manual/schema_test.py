"""docs/scene.schema.json against the reader, the docs and the project's own scenes."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path
from typing import Any, Iterator

from jsonschema import Draft202012Validator  # type: ignore[import]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
# Their JSON is of other files than scenes.
OTHER_PAGES = {"formats.md"}
# A grey picture of 2x2 pixels. A picture's format is told from its bytes.
TGA = bytes([0, 0, 3] + [0] * 9 + [2, 0, 2, 0, 8, 0] + [0, 80, 160, 240])
MISTAKES = [
    {"ligths": []},
    {"models": [{}]},
    {"models": [{"file": "crate.obj", "postion": [0, 0, 0]}]},
    {"models": [{"file": "crate.obj", "scale": [1, 2]}]},
    {"models": [{"file": "crate.obj", "units": "furlong"}]},
    {"camera": {"fov": 180}},
    {"camera": {"keyframes": [{"fov": 30}]}},
    {"camera": {"keyframes": [{"time": 0, "near": 1}]}},
    {"lights": [{"type": "torch"}]},
    {"lights": [{"type": "sun", "intensity": -1}]},
    {"volumes": [{"fluid": {"emitters": [{"fule": 1}]}}]},
    {"volumes": [{"fluid": {"emitters": [], "resolution": 513}}]},
    {"fog": [{}] * 9},
    {"water": {"ior": 0.5}},
    {"render": {"sampels": 4}},
    {"render": {"samples": 0}},
    {"render": {"view": "everything"}},
]


def walk(schema: dict[str, Any], path: str = "") -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Gives each key: the path of its object, without indices, its name and its schema."""
    parts = schema.get("allOf", []) + schema.get("anyOf", [])
    if "items" in schema:
        parts.append(schema["items"])
    if "$ref" in schema:
        parts.append(SCHEMA["$defs"][schema["$ref"].removeprefix("#/$defs/")])
    for part in parts:
        yield from walk(part, path)
    for name, key in schema.get("properties", {}).items():
        yield path, name, key
        yield from walk(key, f"{path}.{name}" if path else name)


def read(scene: Any) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "bench/crate.obj", folder)
        Path(folder, "hill.png").write_bytes(TGA)
        Path(folder, "scene.json").write_text(json.dumps(scene))
        return subprocess.run([os.environ["READER_KEYS"], "scene.json"], cwd=folder, text=True,
                              env=os.environ | {"BRUME_CACHE": f"{folder}/cache"},
                              capture_output=True)


def find_examples() -> Iterator[tuple[str, Any]]:
    """A block may hold several scenes, each of which starts a line."""
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        blocks = re.findall(r"```json\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        for block in [] if page.name in OTHER_PAGES else blocks:
            for text in re.split(r"\n(?=\{)", block):
                yield page.name, json.loads(text)


class SchemaTest(unittest.TestCase):
    maxDiff = None

    def test_the_generated_parts_are_current(self) -> None:
        subprocess.run([sys.executable, ROOT / "tools/scene_reference.py", "--check"], check=True)

    def test_it_is_a_schema_whose_defaults_are_valid(self) -> None:
        Draft202012Validator.check_schema(SCHEMA)
        for path, name, key in walk(SCHEMA):
            if "default" in key:
                with self.subTest(f"{path}.{name}"):
                    VALIDATOR.evolve(schema=key).validate(key["default"])

    def test_the_reader_has_the_same_keys(self) -> None:
        scene = json.loads((HERE / "every_object.json").read_text())
        VALIDATOR.validate(scene)
        run = read(scene)
        self.assertEqual(run.returncode, 0, run.stderr)
        allowed = {re.sub(r"\[\d+\]", "", path): {"comment", *keys.split()}
                   for path, keys in (line.split(":") for line in run.stdout.splitlines())}
        described = defaultdict(set)
        for path, name, _ in walk(SCHEMA):
            # Options come from their own table, and `brume bench` reads its own object.
            if not path.startswith(("render", "bench")):
                described[path].add(name)
        self.assertEqual(allowed, dict(described))

    def test_every_option_is_there(self) -> None:
        listed = re.findall(r"^\| `(\w+)`", (ROOT / "docs/options.md").read_text("utf-8"), re.M)
        self.assertEqual(list(SCHEMA["$defs"]["options"]["properties"]), listed)

    def test_benchmarks_and_examples_are_valid(self) -> None:
        benchmarks = [(path.name, json.loads(path.read_text())) for path in ROOT.glob("bench/*.json")]
        examples = list(find_examples())
        self.assertTrue(benchmarks and examples)
        for name, scene in benchmarks + examples:
            with self.subTest(name):
                VALIDATOR.validate(scene)

    def test_both_refuse_mistakes(self) -> None:
        for scene in MISTAKES:
            with self.subTest(scene):
                self.assertFalse(VALIDATOR.is_valid(scene))
                self.assertIn("scene.json: line 1: ", read(scene).stderr)


if __name__ == "__main__":
    unittest.main()
