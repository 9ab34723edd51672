"""The system's own Firefox and WebKitGTK, behind one small page interface. Playwright drives neither.

Debian has no geckodriver, so Firefox is told what to do in WebDriver BiDi, which it speaks itself.
"""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
import websocket
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService

PATIENCE = 60  # seconds, of which a passing test uses few


def wait_for(look, is_ready=bool, what=""):
    deadline = time.monotonic() + PATIENCE
    while not is_ready(seen := look()):
        assert time.monotonic() < deadline, f"Waited for {what}, and last saw {seen!r}."
        time.sleep(0.05)
    return seen


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing(f"This browser test needs {' or '.join(names)} on the PATH.")
    return found


def at_home_in(folder):
    """An environment that keeps a browser away from the user's own settings, desktop and proxy."""
    theirs = re.compile(r"XDG_.*|DBUS_.*|.*DISPLAY|.*_PROXY", re.I)
    return {name: value for name, value in os.environ.items() if not theirs.fullmatch(name)} | {
        "HOME": str(folder),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
    }


@contextmanager
def ending(process):
    """Ends a process afterwards, and whatever it started, even if it has hung."""
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(process.pid).children(recursive=True)
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        process.kill()
        process.wait()


class Page:
    """What a person does and sees. A subclass runs scripts, and works the real pointer and keyboard."""

    def read(self, selector, expression):
        """A JavaScript expression about `it`, the first match of the selector; None without a match."""
        return self.evaluate(f"(it => it && ({expression}))(document.querySelector({json.dumps(selector)}))")

    def expect(self, selector, expression, value=True):
        what = f"{expression} to be {value!r} in {selector}"
        wait_for(lambda: self.read(selector, expression), lambda seen: seen == value, what)

    def expect_text(self, selector, text):
        def shown():
            return " ".join((self.read(selector, "it.checkVisibility() && it.innerText") or "").split())

        wait_for(shown, lambda seen: text in seen, f"{text!r} in {selector}")

    def click(self, selector):
        self.expect(selector, "it.checkVisibility() && !it.disabled")
        self.point_and_click(selector)

    def type(self, selector, text):
        """By keyboard alone: the page must have given that box the focus."""
        self.expect(selector, "it === document.activeElement")
        self.press(text.replace("\n", Keys.ENTER))


FIREFOX_SETTINGS = {
    # With no name resolved and no proxy, the table's numeric address is all that there is to reach.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
    "ui.systemUsesDarkTheme": 0,
}


class Firefox:
    def __init__(self, folder, stack):
        command = [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", folder]
        (folder / "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(to)});\n' for name, to in FIREFOX_SETTINGS.items())
        )
        log = folder / "firefox.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, "--remote-debugging-port", "0"],
                env=at_home_in(folder) | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
                stdout=output,
                stderr=output,
            )
        stack.enter_context(ending(process))
        listening = re.compile(r"listening on (ws://\S+)\n").search
        address = listening(wait_for(log.read_text, listening, "Firefox to start"))[1]
        self.socket = websocket.create_connection(
            f"{address}/session", PATIENCE, suppress_origin=True, http_no_proxy=["*"]
        )
        stack.callback(self.socket.shutdown)
        self.last_id, self.errors = 0, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self.last_id += 1
        self.socket.send(json.dumps({"id": self.last_id, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, width, height):
        context = self.send("browsingContext.create", type="window")["context"]
        self.send("browsingContext.setViewport", context=context, viewport={"width": width, "height": height})
        self.send("browsingContext.navigate", context=context, url=url, wait="complete")
        return FirefoxPage(self, context)

    def script_errors(self):
        self.send("session.status")  # takes in the events that came before it
        return self.errors


class FirefoxPage(Page):
    def __init__(self, browser, context):
        self.send, self.context = browser.send, context

    def remote_value(self, expression):
        target = {"context": self.context}
        reply = self.send("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        return self.remote_value(expression).get("value")

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def point_and_click(self, selector):
        element = self.remote_value(f"document.querySelector({json.dumps(selector)})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        move = {"type": "pointerMove", "origin": origin, "x": 0, "y": 0}
        self.perform("pointer", [move, *({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))])

    def press(self, keys):
        self.perform("key", [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")])


# WebKit's driver has no log, and can run nothing before a page does. So errors while it loads go unheard.
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


class WebKit:
    """Each page has a browser and a screen to itself, so that neither takes the other's focus."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.pages = folder, stack, []
        self.driver, self.xvfb = program("WebKitWebDriver"), program("Xvfb")

    def new_screen(self):
        command = [self.xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"]
        process = self.stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.stack.callback(process.terminate)
        number = process.stdout.readline().strip()
        assert number, "Xvfb did not start."
        return f":{number}"

    def open(self, url, width, height):
        options = WebKitGTKOptions()  # there are no updates or telemetry to turn off
        options.binary_location = minibrowser()
        options.add_argument("--automation")
        screen = {"DISPLAY": self.new_screen(), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = WebKitGTKService(self.driver, env=at_home_in(self.folder) | screen)
        driver = self.stack.enter_context(WebKitGTK(options, service))
        driver.set_window_size(width, height)  # its toolbar may keep it wider
        driver.get(url)
        driver.execute_script(NOTE_ERRORS)
        self.pages.append(WebKitPage(driver))
        return self.pages[-1]

    def script_errors(self):
        return [error for page in self.pages for error in page.evaluate("errors")]


def minibrowser():
    """Distributions keep it off the PATH, in a folder named for the version."""
    return program("MiniBrowser", *map(str, sorted(Path("/usr").glob("lib*/*/webkit*gtk-*/MiniBrowser"))))


class WebKitPage(Page):
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def point_and_click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()
