"""Reaching the table: through a proxy, on another port, and on Windows. All of it over loopback."""

import http.client
import socket
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import segno
from playwright.sync_api import expect
from web.pages import answer, button, hit, use_real_dice


class Forwarding(BaseHTTPRequestHandler):
    def forward(self):
        proxy = self.server
        if not self.path.startswith(proxy.prefix + "/"):
            self.send_error(404)
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {key: value for key, value in self.headers.items() if key != "Host" or proxy.keeps_host}
        table = http.client.HTTPConnection("127.0.0.1", proxy.table.port, timeout=30)
        with closing(table), suppress(OSError, http.client.HTTPException):
            table.request(self.command, self.path.removeprefix(proxy.prefix), body or None, headers)
            response = table.getresponse()
            self.send_response_only(response.status)
            for key, value in response.getheaders():
                if key.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(key, value)
            self.end_headers()
            while piece := response.read1():
                self.wfile.write(piece)

    do_GET = do_POST = forward

    def log_message(self, *_):
        pass


@pytest.fixture(params=[("", True), ("/games/exp", False)], ids=["passes Host on", "under a path"])
def proxy_url(request, server):
    """Chromium takes any name under .localhost for loopback, and the table does not know this one."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarding) as proxy:
        proxy.table, (proxy.prefix, proxy.keeps_host) = server, request.param
        Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://table.localhost:{proxy.server_port}{proxy.prefix}"
        proxy.shutdown()


def test_a_player_rolls_through_the_referees_proxy(classic, server, open_page, proxy_url):
    classic("add Ann con=10 hpm=20")
    server.start("--url", proxy_url + "/")
    assert server.link.startswith(f"http://127.0.0.1:{server.port}/referee/")
    referee = open_page()
    button(referee, "Players").click()
    link = referee.locator(".seat a").get_attribute("href")
    assert link.startswith(proxy_url + "/player/")
    drawn = referee.locator(".seat svg path").last.get_attribute("d")
    assert drawn in segno.make(link, error="l").svg_inline(border=3)
    button(referee, "Close").click()

    phone = open_page("Ann", link=link.rstrip("/"))  # as a chat program may pass it on
    assert phone.url == link
    expect(phone.locator("#own")).to_have_css("border-radius", "12px")
    use_real_dice(referee)
    hit(referee, "11", "Ann")
    answer(phone, "37 or less", "38")
    expect(phone.locator("#own .status")).to_have_text("stunned")

    server.ask("players", {"revoke": 1})
    expect(phone.locator(".welcome")).to_have_css("display", "grid")


def test_the_host_check_admits_the_proxys_name_and_no_other(classic, server):
    server.start("--url", "https://Table.Example.org:443")

    def status(**headers):
        return server.ask("dice", {}, headers).status

    assert status(Host="table.example.org", Origin="https://table.example.org") == 200
    assert status(Origin="https://table.example.org") == 200
    assert status(Host=f"localhost:{server.port}") == 200
    assert status(Host="other.example.org") == 400
    assert status(Host="table.example.org.example.net") == 400
    assert status(Host="table.example.org", Origin="https://other.example.org") == 403


@pytest.mark.parametrize(
    "url",
    ["", "example.org", "ftp://example.org", "https://", "https://example.org:x", "https://example.org/?a"],
)
def test_what_is_no_address_is_refused(classic, url):
    assert "https://table.example.org" in classic.refuses(["serve", "--no-browser", "--url", url])


def test_a_restart_on_another_port_says_that_the_links_have_changed(classic, server, open_page):
    classic("add Ann hpm=20")
    usual = server.start().port
    server.seats()
    server.stop()
    prelude, server.port = f"import sickbay.web.addresses as module; module.USUAL_PORT = {usual}", None
    assert server.start(prelude=prelude).announced["warnings"] == []
    assert server.port == usual
    server.stop()

    server.port = None
    with socket.create_server(("127.0.0.1", usual)):
        (warning,) = server.start(prelude=prelude).announced["warnings"]
    assert f"port {server.port} now, not {usual}" in warning
    referee = open_page()
    expect(referee.locator("#notice")).to_contain_text("links have changed")
    button(referee, "Players").click()
    expect(referee.locator("#panel .callout").first).to_contain_text("links have changed")


def test_scripts_run_where_the_system_calls_them_plain_text(classic, server, open_page):
    classic("add Ann hpm=20")
    server.start(
        prelude="import mimetypes\nfor end in ('.js', '.css', '.svg'): mimetypes.add_type('text/plain', end)"
    )
    referee = open_page()
    hit(referee, "3", "Ann")
    expect(referee.locator(".card")).to_contain_text("17/20")
    expect(referee.locator(".card")).to_have_css("display", "grid")
    assert server.ask("/static/icon.svg").getheader("Content-Type") == "image/svg+xml"


# Like Windows' default loop, this one cannot be trusted with the port. The first accept then fails.
FAILED_ACCEPT = """
import asyncio, socket
class Policy(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self):
        raise SystemExit("the platform's default loop was used")
asyncio.set_event_loop_policy(Policy())
accept = socket.socket.accept
def fail_once(listener):
    socket.socket.accept = accept
    accept(listener)[0].close()
    raise ConnectionAbortedError
socket.socket.accept = fail_once
"""


def test_a_failed_accept_leaves_the_port_open(classic, server):
    server.start(prelude=FAILED_ACCEPT)
    with pytest.raises(ConnectionError):
        server.ask("")
    assert server.ask("").status == 200
