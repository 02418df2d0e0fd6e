"""Follows docs/tutorial.md, with tiny pictures, a coarse fluid and few frames."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/tutorial.md"
FILE_OR_COMMANDS = re.compile(r"(?:`([\w.]+)`:\n\n```\w*|```sh)\n(.*?)```", re.DOTALL)
TINY = "--size 32x18 --quality low --gi sky --samples 1"


def shrink(text: str) -> str:
    text = re.sub(r'"resolution": \d+', '"resolution": 16', text)
    text = re.sub(r"--frames \d+-\d+", "--frames 0-2", text)
    return text.replace("brume render", f"brume render {TINY}")


class TutorialTest(unittest.TestCase):
    def run_commands(self, commands: str, folder: Path) -> None:
        for command in commands.splitlines():
            run = subprocess.run([os.environ["BRUME_PROGRAM"], *shlex.split(command)[1:]],
                                 env=os.environ | {"BRUME_CACHE": str(folder / "cache")},
                                 cwd=folder, capture_output=True, text=True)
            self.assertEqual(run.returncode, 0, f"{command}\n{run.stderr}")
            self.assertNotIn("warning", run.stderr, command)

    def test_each_step_changes_the_picture(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in FILE_OR_COMMANDS.findall(shrink(PAGE.read_text("utf-8"))):
            if name:
                (folder / name).write_text(text)
            else:
                self.run_commands(text, folder)
        self.assertEqual(len({still.read_bytes() for still in folder.glob("*.png")}), 5)
        self.assertEqual(len({frame.read_bytes() for frame in folder.glob("shot_*.exr")}), 3)
        count = subprocess.check_output(
            ["ffprobe", "-v", "error", "-show_entries", "stream=nb_frames", "-of", "csv=p=0",
             folder / "shot.mp4"])
        self.assertEqual(int(count), 3)


if __name__ == "__main__":
    unittest.main()
