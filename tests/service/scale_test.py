"""Services and workers on a NATS server and a SeaweedFS of the test's own."""

import contextlib
import json
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ServiceTest, eventually, png

KEYS = {"AWS_ACCESS_KEY_ID": "tester", "AWS_SECRET_ACCESS_KEY": "made-up-secret"}
SEAWEED_PORTS = [part + kind for part in ("master", "volume", "filer", "s3") for kind in (".port", ".port.grpc")]


def free_ports(count):
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in listeners]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run_server(folder, port, *arguments):
    process = subprocess.Popen(list(map(str, arguments)), cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    unittest.addModuleCleanup(process.wait)
    unittest.addModuleCleanup(process.kill)
    eventually(lambda: is_open(port) or process.poll() is not None)
    return process


def start_seaweed(folder):
    """Gives its URL."""
    ports = dict(zip(SEAWEED_PORTS, free_ports(len(SEAWEED_PORTS))))
    credentials = [dict(zip(("accessKey", "secretKey"), KEYS.values()))]
    identity = {"name": "tester", "credentials": credentials, "actions": ["Admin"]}
    Path(folder, "s3.json").write_text(json.dumps({"identities": [identity]}))
    run_server(
        folder,
        ports["s3.port"],
        *"weed server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false".split(),
        *"-master.volumeSizeLimitMB=64 -volume.max=100 -volume.minFreeSpace=0".split(),
        *"-s3 -s3.config=s3.json -s3.port.iceberg=0".split(),
        *(f"-{name}={port}" for name, port in ports.items()),
    )
    return f"http://127.0.0.1:{ports['s3.port']}"


class Scale(ServiceTest):
    @classmethod
    def setUpClass(cls):
        cls.s3_url = start_seaweed(unittest.enterModuleContext(tempfile.TemporaryDirectory()))

    def start_nats(self):
        self.nats = run_server(self.folder, self.nats_port, "nats-server", "-js", "-a", "127.0.0.1", "-p", self.nats_port, "-sd", "nats")

    def setUp(self):
        super().setUp()
        self.addCleanup(lambda: self.nats.kill())
        [self.nats_port] = free_ports(1)
        self.start_nats()
        self.backends = ["--nats", f"nats://127.0.0.1:{self.nats_port}", "--s3", f"{self.s3_url}/brume-{self.nats_port}"]

    def join(self, command, *arguments):
        return self.launch(command, *self.backends, *arguments, **KEYS)

    def test_nothing_is_lost_when_processes_are_killed(self):
        service = self.join("serve")
        workers = [self.join("work", "--workers", 1) for _ in range(3)]
        sources = {}

        def add_work():
            for _ in range(4):
                name, body = f"wall{len(sources)}", png(len(sources), 512)
                eventually(lambda: service.publish(name, body).status in (200, 201))
                eventually(lambda: service.ask(name + "/1", "ktx2-etc2").status == 202)
                sources[name + "/1"] = body
            return eventually(lambda: next((w for w in workers if w.metric("jobs_running")), None))

        busy = add_work()
        busy.kill()
        busy.start()
        add_work()
        service.kill()
        service.start()
        add_work()
        self.nats.kill()
        self.nats.wait()
        self.assert_refused(service.publish("late", png(99)), 503, "NATS")
        self.start_nats()

        # Asking again would queue a job that was lost, so the queue has to empty by itself.
        other = self.join("serve")
        eventually(lambda: other.metric("queue_length") == 0)
        embedded = self.serve()
        for name, body in sources.items():
            self.assertEqual(other.download(other.ask(name, "source")), body)
            embedded.publish(name.removesuffix("/1"), body)
            self.assertEqual(other.download(other.ask(name, "ktx2-etc2")), embedded.download(embedded.wait_for(name, "ktx2-etc2")))

    def test_services_share_one_queue_and_one_collection(self):
        services = [self.join("serve", "--keep-days", 4 / 86400) for _ in range(2)]
        versions = [service.publish("wall", png(seed))["version"] for seed in (1, 2) for service in services]
        self.assertEqual(versions, [1, 1, 2, 2])
        for service in services * 20:
            self.assertEqual(service.ask("wall/1", "ktx2-bc7").status, 202)
        self.assertEqual(services[0].metric("queue_length"), 1)
        worker = self.join("work")
        self.assertEqual(worker.get("/v1/assets/wall").status, 404)
        blob = services[0].download(services[0].wait_for("wall/1", "ktx2-bc7"))
        self.assertEqual(worker.metric("jobs_run_total"), 1)
        eventually(lambda: any(service.metric("blobs_collected_total") for service in services))
        self.assertEqual(services[1].download(services[1].wait_for("wall/1", "ktx2-bc7")), blob)
        self.assertEqual(worker.metric("jobs_run_total"), 2)


if __name__ == "__main__":
    if not (shutil.which("nats-server") and shutil.which("weed")):
        print("Skipped: it needs nats-server and SeaweedFS's weed on the PATH.")
        sys.exit(77)
    unittest.main()
