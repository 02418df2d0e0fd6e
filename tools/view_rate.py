#!/usr/bin/env python3
"""Starts a viewer, plays its scene, and counts the pictures that it delivers as the page would
fetch them. For example: tools/view_rate.py build/brume view --web --demo --size 1920x1080"""

import argparse
import http.client
import json
import subprocess
import time
from collections import Counter
from urllib.parse import urlsplit


class Client:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.root = parts.path
        self.connection = http.client.HTTPConnection(parts.netloc)
        self.number = "0"

    def play(self) -> None:
        self.connection.request("POST", f"{self.root}commands", json.dumps([{"do": "play", "on": True}]))
        self.connection.getresponse().read()

    def next_picture(self) -> tuple[str, int]:
        """Its size, and its bytes."""
        while True:
            self.connection.request("GET", f"{self.root}picture.jpg?after={self.number}")
            response = self.connection.getresponse()
            jpeg = response.read()
            if jpeg:
                self.number = response.headers["Brume-Picture"]
                return response.headers["Brume-Size"], len(jpeg)


def measure(client: Client, seconds: float) -> str:
    sizes: Counter[str] = Counter()
    total_bytes = 0
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        size, count = client.next_picture()
        sizes[size] += 1
        total_bytes += count
    shares = ", ".join(f"{count} of {size}" for size, count in sizes.most_common())
    return f"{sizes.total() / elapsed:.1f} pictures and {total_bytes / elapsed / 1e6:.1f} MB a second: {shares}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warm-up", type=float, default=10, help="seconds before it counts")
    parser.add_argument("--seconds", type=float, default=20, help="for which it counts")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    with subprocess.Popen(arguments.command, stdout=subprocess.PIPE, text=True) as viewer:
        try:
            url = viewer.stdout.readline().strip() if viewer.stdout else ""
            if not url:
                parser.exit(1, "the viewer did not start\n")
            client = Client(url)
            client.next_picture()
            client.play()
            if arguments.warm_up > 0:
                measure(client, arguments.warm_up)
            print(measure(client, arguments.seconds))
        finally:
            viewer.terminate()


if __name__ == "__main__":
    main()
