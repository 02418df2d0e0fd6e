"""An embedded service through collection, restarts and a disk that takes no more."""

import json
import resource
import subprocess
import unittest

from harness import PROGRAM, TOKEN, Reply, ServiceTest, digest, eventually, png

TWO_SECONDS_IN_DAYS = 2 / 86400


class Collection(ServiceTest):
    def test_what_nobody_asks_for_goes_and_comes_back_the_same(self):
        service = self.serve("--keep-days", TWO_SECONDS_IN_DAYS)
        service.publish("wall", png(1))
        unused = service.wait_for("wall/1", "ktx2-etc2&rdo=2")
        blob = service.download(unused)
        used = service.wait_for("wall/1", "ktx2-bc1")
        eventually(lambda: service.ask("wall/1", "ktx2-bc1") and service.get(unused["url"]).status == 404)
        service.download(used)
        self.assertEqual(service.metric("jobs_run_total"), 2)
        self.assertEqual(service.download(service.wait_for("wall/1", "ktx2-etc2&rdo=2")), blob)
        self.assertEqual(service.download(service.ask("wall/1", "source")), png(1))

    def test_a_world_keeps_its_blobs(self):
        service = self.serve("--keep-days", TWO_SECONDS_IN_DAYS)
        world = json.dumps({"blobs": [digest(b"named")]})
        self.assertEqual(service.send("PUT", "/v1/worlds/main", world)["missing"], [digest(b"named")])
        for blob in (b"named", b"stray"):
            service.send("PUT", "/v1/blobs/" + digest(blob), blob)
        self.assertEqual(service.send("PUT", "/v1/worlds/main", world).status, 200)
        eventually(lambda: service.get("/v1/blobs/" + digest(b"stray")).status == 404)
        self.assertEqual(service.get("/v1/blobs/" + digest(b"named")).body, b"named")
        service.send("DELETE", "/v1/worlds/main")
        eventually(lambda: service.get("/v1/blobs/" + digest(b"named")).status == 404)


class Restarts(ServiceTest):
    def test_a_job_outlives_its_process(self):
        service = self.serve()
        for version, end in enumerate((service.kill, service.stop), 1):
            service.publish("wall", png(version, 1024))
            service.ask(f"wall/{version}", "ktx2-etc2")
            eventually(lambda: service.metric("jobs_running"))
            end()
            service.start()
            eventually(lambda: service.metric("queue_length") == 0)
            service.download(service.ask(f"wall/{version}", "ktx2-etc2"))

    def test_a_stop_lets_an_upload_end(self):
        service = self.serve()
        connection = service.connect()
        self.addCleanup(connection.close)
        headers = {"Authorization": "Bearer " + TOKEN, "Content-Length": str(len(png(1)))}
        connection.request("PUT", "/v1/assets/wall", png(1)[:100], headers)
        eventually(lambda: service.metric("received_bytes_total"))
        service.process.terminate()
        connection.send(png(1)[100:])
        self.assertEqual(Reply(connection.getresponse()).status, 201)
        self.assertEqual(service.process.wait(), 0)

    def test_half_an_upload_is_nothing(self):
        service = self.serve()
        connection = service.connect()
        connection.request("PUT", "/v1/assets/wall", b"half", {"Authorization": "Bearer " + TOKEN, "Content-Length": "8"})
        eventually(lambda: service.metric("received_bytes_total"))
        connection.close()
        eventually(lambda: not any((self.store / "unfinished").iterdir()))
        self.assertEqual(service.get("/v1/assets/wall").status, 404)

    def test_a_folder_has_one_service(self):
        self.serve()
        second = subprocess.run([PROGRAM, "serve", "--store", self.store, "--port", "0"], capture_output=True, check=False)
        self.assertEqual(second.returncode, 1)
        self.assertIn(b"another service is using it", second.stderr)


class FullDisk(ServiceTest):
    """A limit on the size of files fails a write half way, as a full disk does."""

    def allow(self, service, size):
        resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def test_it_gives_an_error_and_does_no_damage(self):
        service = self.serve()
        service.publish("wall", png(1))
        blob = service.download(service.wait_for("wall/1", "ktx2-bc1"))
        for size in (2000, 50):
            self.allow(service, size)
            self.assert_refused(service.publish("wall", png(2)), 507, "cannot write the store")
        self.assert_refused(service.publish("wall", b"small"), 507, "cannot write the store")
        self.assert_refused(service.ask("wall/1", "ktx2-bc7"), 507, "cannot write the store")
        self.assertEqual(service.download(service.ask("wall/1", "ktx2-bc7,ktx2-bc1")), blob)
        self.assertEqual(service.get("/v1/blobs/" + digest(png(2))).status, 404)
        self.allow(service, resource.RLIM_INFINITY)
        self.assertEqual(service.publish("wall", png(2))["version"], 2)
        service.download(service.wait_for("wall/1", "ktx2-bc7"))

    def test_a_job_is_tried_again_once_there_is_room(self):
        service = self.serve()
        service.publish("wall", png(1))
        self.allow(service, 2000)
        service.ask("wall/1", "ktx2-bc7")
        eventually(lambda: service.metric("jobs_failed_total"))
        self.allow(service, resource.RLIM_INFINITY)
        service.download(service.wait_for("wall/1", "ktx2-bc7"))


if __name__ == "__main__":
    unittest.main()
