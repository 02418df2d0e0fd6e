"""What the routes answer when they are used as meant."""

import io
import json
import os
import resource
import struct
import subprocess
import unittest
import zipfile
from collections import Counter

from harness import PROGRAM, TOKEN, TRIANGLE, Reply, ServiceTest, digest, gltf, png, tar


class Assets(ServiceTest):
    def test_versions_never_change(self):
        service = self.serve()
        replies = [service.publish("wall", png(seed)) for seed in (1, 1, 2, 1)]
        self.assertEqual([(r.status, r["version"]) for r in replies], [(201, 1), (200, 1), (201, 2), (200, 1)])
        for version, seed in (("1", 1), ("2", 2), ("latest", 1)):
            self.assertEqual(service.download(service.ask("wall/" + version, "source")), png(seed))
        self.assertEqual(service.get("/v1/assets/wall")["versions"], 2)
        for path in ("wall/3", "wall/0", "wall/first", "floor/1", "floor/latest"):
            self.assertEqual(service.ask(path, "source").status, 404)

    def test_an_id_is_any_text(self):
        service = self.serve()
        self.assertEqual(service.publish("caf%C3%A9%20%22sign%22", png(1)).status, 201)
        self.assertEqual(service.get("/v1/assets/caf%C3%A9%20%22sign%22")["id"], 'café "sign"')

    def test_an_archive_holds_a_source_of_several_files(self):
        service = self.serve()
        zipped = io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as writer:
            writer.writestr("kit/shape.gltf", gltf("shape.bin"))
            writer.writestr("kit/shape.bin", TRIANGLE)
            writer.writestr("__MACOSX/kit/._shape.gltf", "attributes")
        two = tar({"./a.gltf": gltf("shape.bin"), "b.gltf": b"{}", "shape.bin": TRIANGLE})
        self.assertEqual(service.publish("zipped", zipped.getvalue())["name"], "kit/shape.gltf")
        self.assert_refused(service.publish("two", two), 400, "?name=")
        self.assert_refused(service.publish("two?name=c.gltf", two), 400, "names no file")
        self.assertEqual(service.publish("two?name=a.gltf", two).status, 201)
        forms = [service.download(service.wait_for(name, "model")) for name in ("zipped/1", "two/1")]
        self.assertEqual(forms[0], forms[1])

    def test_publish_takes_along_what_a_model_names(self):
        service = self.serve()
        for name, contents in (("models/shape.gltf", gltf("../data/shape.bin")), ("data/shape.bin", TRIANGLE), ("data/other.bin", b"private")):
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(contents)
        url = service.url + "/v1/assets/shape"
        environment = {**os.environ, "BRUME_TOKEN": TOKEN, "BRUME_CACHE": str(self.folder / "cache")}
        for _ in range(2):
            printed = subprocess.check_output([PROGRAM, "publish", self.folder / "models/shape.gltf", url], env=environment)
            self.assertEqual(printed.decode(), url + "/1\n")
            os.utime(self.folder / "data/shape.bin", (0, 0))
        self.assertNotIn(b"private", service.download(service.ask("shape/1", "source")))
        self.assertEqual(service.wait_for("shape/1", "model").status, 200)


class Formats(ServiceTest):
    def test_a_request_never_waits(self):
        service = self.serve("--workers", 0)
        service.publish("wall", png(1))
        waiting = service.ask("wall/1", "ktx2-bc7,ktx2-bc1")
        self.assertEqual((waiting.status, waiting.headers["Retry-After"]), (202, "1"))
        fallback = service.ask("wall/1", "ktx2-bc7,ktx2-bc1,source")
        self.assertEqual((fallback["format"], fallback["pending"]), ("source", True))
        self.assertEqual(service.metric("queue_length"), 1)

    def test_the_first_that_is_ready_is_given(self):
        service = self.serve()
        service.publish("wall", png(1))
        service.wait_for("wall/1", "ktx2-bc1")
        self.assertEqual(service.ask("wall/1", "ktx2-etc2,ktx2-bc1,source")["format"], "ktx2-bc1")
        service.wait_for("wall/1", "ktx2-etc2")
        self.assertEqual(service.ask("wall/1", "ktx2-etc2,ktx2-bc1")["format"], "ktx2-etc2")

    def test_clients_of_other_releases_are_served(self):
        service = self.serve()
        service.publish("wall", png(1))
        offer = service.wait_for("wall/1", "hologram,ktx2-bc7@9,bvol,ktx2-bc7@1")
        self.assertEqual((offer["format"], offer["format_version"]), ("ktx2-bc7", 1))
        self.assert_refused(service.ask("wall/1", "hologram"), 400, "no such format")
        self.assert_refused(service.ask("wall/1", "bvol"), 422, "not of a kind")

    def test_settings_that_mean_the_same_share_a_job(self):
        service = self.serve()
        service.publish("wall", png(1))
        hashes = [service.wait_for("wall/1", "ktx2-bc7" + settings)["hash"] for settings in ("", "&kind=color&rdo=0&bits=8", "&kind=data")]
        self.assertEqual((hashes[0] == hashes[1], hashes[0] == hashes[2]), (True, False))
        self.assertEqual(service.metric("jobs_run_total"), 2)
        self.assert_refused(service.ask("wall/1", "ktx2-bc7&rdo=-1"), 400, "rdo must be")
        self.assert_refused(service.ask("wall/1", "ktx2-bc7&knid=data"), 400, '"kind"')

    def test_a_thousand_misses_run_one_job(self):
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        service = self.serve()
        service.publish("wall", png(1, 512))
        connections = [service.connect() for _ in range(1000)]
        for connection in connections:
            connection.connect()
            self.addCleanup(connection.close)
        for connection in connections:
            connection.request("GET", "/v1/assets/wall/1?formats=ktx2-bc7")
        statuses = Counter(Reply(connection.getresponse()).status for connection in connections)
        self.assertEqual(statuses[200] + statuses[202], 1000)
        self.assertGreater(statuses[202], 1)
        service.download(service.wait_for("wall/1", "ktx2-bc7"))
        self.assertEqual(service.metric("jobs_run_total"), 1)

    def test_a_failure_is_reported_and_not_repeated(self):
        service = self.serve()
        service.publish("shape", gltf("absent.bin"))
        for _ in range(3):
            self.assert_refused(service.wait_for("shape/1", "model"), 422, "absent.bin")
        self.assertNotIn(str(self.folder), service.ask("shape/1", "model")["error"])
        fallback = service.ask("shape/1", "model,source")
        self.assertEqual((fallback["pending"], list(fallback["refused"])), (False, ["model"]))
        self.assertEqual(service.metric("jobs_run_total"), 1)

    def test_a_descriptor_must_have_its_address(self):
        service = self.serve()
        descriptor = b"sixteen of bytes"
        packed = struct.pack("<QQ", len(descriptor), 1) + descriptor
        path = "/v1/descriptors/" + digest(descriptor)
        self.assertEqual(service.get(path).status, 404)
        self.assert_refused(service.send("PUT", path, packed.upper()), 400, "that address")
        self.assertEqual([service.send("PUT", path, packed).status for _ in range(2)], [201, 200])


class Blobs(ServiceTest):
    def test_headers_suit_a_cache(self):
        service = self.serve("--public-url", "https://cache.example")
        service.publish("wall", png(1))
        path = "/v1/blobs/" + digest(png(1))
        self.assertEqual(service.ask("wall/1", "source")["url"], "https://cache.example" + path)
        whole = service.get(path)
        self.assertEqual(whole.headers["Cache-Control"], "public, max-age=31536000, immutable")
        self.assertEqual(service.get(path, If_None_Match=whole.headers["ETag"]).status, 304)
        self.assertEqual(service.get(path, If_None_Match='"other"').status, 200)
        head = service.send("HEAD", path)
        self.assertEqual((head.body, head.headers["Content-Length"]), (b"", str(len(png(1)))))

    def test_ranges(self):
        service = self.serve()
        blob = bytes(range(100))
        path = "/v1/blobs/" + digest(blob)
        self.assert_refused(service.send("PUT", path, blob[1:]), 400, "hash")
        self.assertEqual(service.send("PUT", path, blob).status, 201)
        for wanted, start, end in (("10-19", 10, 20), ("90-", 90, 100), ("-5", 95, 100), ("0-" + "9" * 30, 0, 100), ("-200", 0, 100)):
            part = service.get(path, Range="bytes=" + wanted)
            self.assertEqual((part.status, part.body), (206, blob[start:end]))
            self.assertEqual(part.headers["Content-Range"], f"bytes {start}-{end - 1}/100")
        for ignored in ("5-1", "1-2,4-5", "-", "x"):
            self.assertEqual(service.get(path, Range="bytes=" + ignored).body, blob)
        self.assertEqual(service.get(path, Range="bytes=1-2", If_Range='"other"').body, blob)
        self.assertEqual(service.get(path, Range="bytes=100-").status, 416)

    def test_each_piece_can_be_had_and_checked_alone(self):
        service = self.serve()
        service.publish("wall", png(1, 256))
        offer = service.wait_for("wall/1", "ktx2-bc1")
        self.assertEqual([piece["name"] for piece in offer["pieces"]], ["small", "level-1", "level-0"])
        for piece in offer["pieces"]:
            wanted = f"bytes={piece['offset']}-{piece['offset'] + piece['bytes'] - 1}"
            self.assertEqual(digest(service.get(offer["url"], Range=wanted).body), piece["hash"])


class Description(ServiceTest):
    def test_it_has_the_methods_that_the_routes_have(self):
        service = self.serve()
        paths = json.loads(service.get("/v1/openapi.json").body)["paths"]
        self.assertEqual(len(paths), 9)
        for path, methods in paths.items():
            refusal = service.send("POST", path.replace("{", "").replace("}", ""))
            allowed = set(refusal.headers["Allow"].lower().split(", "))
            self.assertEqual((refusal.status, allowed), (405, methods.keys() - {"parameters"} | {"head"}))


if __name__ == "__main__":
    unittest.main()
