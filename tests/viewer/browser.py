"""Headless Chromium, through the W3C WebDriver protocol."""

import json
import os
import re
import subprocess
import urllib.error
import urllib.request

from viewing import eventually

CONTROL, ENTER = "\ue009", "\ue007"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Browser:
    def __init__(self, width=1280, height=800):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
        self.url = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
        arguments = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", f"--window-size={width},{height}"]
        arguments += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        # Its sandbox refuses to run as root, and needs namespaces that containers lack.
        arguments += ["--no-sandbox"]
        wishes = {"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "ALL"}}
        self.url += "/" + self.call("", capabilities={"alwaysMatch": wishes})["sessionId"]

    def close(self):
        self.call("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def call(self, route, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        try:
            with OPENER.open(urllib.request.Request(self.url + route, data, method=method)) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(json.load(error)["value"]["message"]) from None

    def run(self, script, *arguments):
        return self.call("/execute/sync", script=script, args=arguments)

    def find(self, selector):
        return eventually(lambda: self.run("return document.querySelector(arguments[0])", selector))

    def on(self, selector, action, **body):
        (reference,) = self.find(selector).values()
        return self.call(f"/element/{reference}/{action}", **body)

    def click(self, selector):
        self.on(selector, "click")

    def fill(self, selector, text):
        self.on(selector, "value", text=f"{CONTROL}a{CONTROL}{text}{ENTER}")

    def place(self, x, y):
        """From shares of the picture to the page's pixels."""
        box = self.run("return document.getElementById('picture').getBoundingClientRect()")
        return {"x": round(box["x"] + x * box["width"]), "y": round(box["y"] + y * box["height"])}

    def drag(self, *places):
        """With one place, it is a click."""
        first, *rest = ({"type": "pointerMove", **self.place(*place)} for place in places)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def drop(self, paths, place):
        data = {"items": [], "files": [os.fspath(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "data": data, **self.place(*place)}
            self.call("/goog/cdp/execute", cmd="Input.dispatchDragEvent", params=event)

    def errors(self):
        return [entry["message"] for entry in self.call("/se/log", type="browser") if entry["level"] == "SEVERE"]
