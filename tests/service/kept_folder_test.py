"""A folder that release 0.1 of the service wrote is still served, built from and added to."""

import shutil
import unittest
from pathlib import Path

from harness import ServiceTest, digest

KEPT = Path(__file__).parent.parent / "compatibility" / "0.1"


class KeptFolder(ServiceTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(KEPT / "service", self.store)
        self.service = self.serve()

    def test_every_version_is_served(self):
        asset = self.service.get("/v1/assets/wall")
        self.assertEqual((asset["versions"], asset["latest"]), (2, 2))
        self.assertEqual(self.service.download(self.service.ask("wall/1", "source")), (KEPT / "hill.png").read_bytes())
        self.assertEqual(self.service.ask("wall/latest", "source")["version"], 2)

    def test_forms_are_built_from_its_archive(self):
        offer = self.service.wait_for("triangle/1", "model-meshopt")
        self.assertTrue(self.service.download(offer).startswith(b"BRPM"))

    def test_publishing_goes_on_from_where_it_was(self):
        picture = (KEPT / "hill.png").read_bytes()
        again = self.service.publish("wall", picture)
        self.assertEqual((again.status, again["version"], again["hash"]), (200, 1, digest(picture)))
        self.assertEqual(self.service.publish("wall", picture + b"\0")["version"], 3)


if __name__ == "__main__":
    unittest.main()
