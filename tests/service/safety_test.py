"""Tokens, limits, and uploads that name what is not theirs. All of that is the test's own."""

import select
import socket
import unittest

from harness import TRIANGLE, ServiceTest, digest, gltf, png, tar


class Tokens(ServiceTest):
    def test_it_listens_on_loopback(self):
        self.assertRegex(self.serve().url, r"^http://127\.0\.0\.1:\d+$")

    def test_writes_need_the_token(self):
        service = self.serve()
        paths = ["/v1/assets/wall", "/v1/worlds/main"]
        paths += [f"/v1/{route}/{digest(png(1))}" for route in ("blobs", "descriptors", "shapes")]
        for token in (None, "wrong", "open-sesam"):
            for path in paths:
                self.assert_refused(service.send("PUT", path, png(1), token), 401, "token")
            self.assertEqual(service.send("DELETE", "/v1/worlds/main", token=token).status, 401)
        self.assertEqual(service.send("PUT", "/v1/assets/wall", png(1, 1024), None).status, 401)
        self.assertEqual(service.get("/v1/assets/wall", token=None).status, 404)

    def test_without_one_nothing_is_written(self):
        service = self.serve(BRUME_TOKEN="")
        self.assert_refused(service.publish("wall", png(1)), 403, "BRUME_TOKEN")

    def test_reads_may_need_it_too(self):
        service = self.serve("--private")
        service.publish("wall", png(1))
        blob = "/v1/blobs/" + digest(png(1))
        for path in ("/v1/assets/wall/1", blob, "/metrics"):
            self.assertEqual([service.get(path, token=None).status, service.get(path).status], [401, 200])
        self.assertIn("private", service.get(blob).headers["Cache-Control"])
        self.assertEqual(service.get("/healthz", token=None).status, 200)


class Limits(ServiceTest):
    def test_size(self):
        service = self.serve("--max-upload", "4K")
        self.assertEqual(service.publish("fits", bytes(4096)).status, 201)
        self.assert_refused(service.publish("large", bytes(4097)), 413, "4096 bytes")
        self.assert_refused(service.publish("large", iter([bytes(3000)] * 3)), 413, "4096 bytes")
        self.assert_refused(service.publish("empty", b""), 400, "empty")
        self.assertEqual(service.get("/v1/assets/large").status, 404)

    def test_rate(self):
        service = self.serve("--max-rate", 1)
        refusals = [reply for _ in range(30) if (reply := service.get("/healthz")).status != 200]
        self.assert_refused(refusals[0], 429, "1 requests a second")
        self.assertEqual(refusals[0].headers["Retry-After"], "1")

    def test_queue(self):
        service = self.serve("--workers", 0, "--max-queue", 2)
        service.publish("wall", png(1))
        statuses = [service.ask("wall/1", name).status for name in ("ktx2-bc1", "ktx2-bc5", "ktx2-bc7", "ktx2-bc1", "ktx2-bc7,source")]
        self.assertEqual(statuses, [202, 202, 503, 202, 200])

    def test_names(self):
        service = self.serve()
        for name in ("..", "%2e%2e", "a%2Fb", "a%00b", "a%0Ab", "%FF", "x" * 201):
            self.assert_refused(service.publish(name, png(1)), 400, "a name is")


class Uploads(ServiceTest):
    def test_an_archive_stays_in_its_folder(self):
        service = self.serve()
        outside = self.folder / "outside.bin"
        for extra in ({"../../../outside.bin": TRIANGLE}, {str(outside): TRIANGLE}, {"shape.bin": str(outside)}):
            self.assertEqual(service.publish("shape", tar({"shape.gltf": gltf("shape.bin"), **extra})).status, 400)
        self.assertFalse(outside.exists())

    def test_a_transcoder_reads_no_other_file(self):
        service = self.serve()
        outside = self.folder / "outside.bin"
        outside.write_bytes(TRIANGLE)
        for uri in (str(outside), "../../../outside.bin", f"file://{outside}"):
            version = service.publish("shape", gltf(uri))["version"]
            self.assert_refused(service.wait_for(f"shape/{version}", "model"), 422, "outside.bin")
        (self.folder / "outside.mtl").write_text("newmtl paint\nKd 1 0 0\nnewmtl confidential\n")
        obj = f"mtllib {self.folder}/outside.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n"
        service.publish("shape.obj", obj.encode())
        offer = service.wait_for("shape.obj/1", "model")
        self.assertNotIn(b"confidential", service.download(offer))
        self.assertIn("outside.mtl", offer["messages"][0]["text"])

    def test_a_transcoder_opens_no_connection(self):
        service = self.serve()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            service.publish("shape", gltf(f"http://127.0.0.1:{listener.getsockname()[1]}/shape.bin"))
            self.assertEqual(service.wait_for("shape/1", "model").status, 422)
            self.assertEqual(select.select([listener], [], [], 0)[0], [])


if __name__ == "__main__":
    unittest.main()
