"""A proxy that answers for itself, and a browser that runs out of connections. All of it over loopback."""

from http.server import ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import pytest
from playwright.sync_api import expect
from web.pages import button, card, hit
from web.test_addresses import Forwarding


class Unreliable(Forwarding):
    """For a path with one of the endings in `own_replies`, it gives a page of its own."""

    def forward(self):
        path = self.path.partition("?")[0]
        status = next((one for end, one in self.server.own_replies.items() if path.endswith(end)), None)
        if status is None:
            super().forward()
            return
        if status == 504:  # the table does get it, and its reply comes too late
            browser, self.wfile = self.wfile, BytesIO()
            super().forward()
            self.wfile = browser
        else:
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<html><body><h1>The proxy's own page</h1></body></html>")

    do_GET = do_POST = forward


@pytest.fixture
def proxy(classic, server):
    classic("add Ann hpm=20", "add Bob hpm=40")
    with ThreadingHTTPServer(("127.0.0.1", 0), Unreliable) as proxy:
        proxy.table, proxy.prefix, proxy.keeps_host, proxy.own_replies = server, "", True, {}
        Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        proxy.url = f"http://127.0.0.1:{proxy.server_port}"
        server.start("--url", proxy.url)
        yield proxy
        proxy.shutdown()


def test_enter_again_after_the_proxys_own_reply_lands_the_hit_once(classic, server, proxy, open_page):
    referee = open_page(link=proxy.url + server.referee)
    card(referee, "Bob").locator("input").click()
    referee.locator("#amount").fill("3")
    for status in (504, 404, 200):  # the last is a tunnel's page for logging in
        proxy.own_replies = {"/do/hit": status}
        referee.locator("#amount").press("Enter")
        expect(referee.locator("#notice")).to_contain_text(f"answered instead ({status})")
        expect(referee.locator("body")).not_to_contain_text("own page")
    proxy.own_replies = {}
    referee.locator("#amount").press("Enter")
    expect(referee.locator("#notice")).to_contain_text("so it was not done twice")
    assert classic.sheet("Bob")["hps"] == 37


def test_the_proxys_page_replaces_no_panel_and_its_limit_is_named(classic, server, proxy, open_page):
    referee = open_page(link=proxy.url + server.referee)
    button(referee, "Campaign").click()
    referee.locator("[name=files]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"name"}
    )
    proxy.own_replies = {"/panel/campaign": 502, "/panel/add": 502, "/import": 413}
    with referee.expect_response("**/panel/campaign"):
        classic("hit Bob 1")
    button(referee, "Import").click()
    expect(referee.locator("#notice")).to_contain_text("more than the proxy")
    button(referee, "Add").click()
    expect(referee.locator("#notice")).to_contain_text("No reply from the table")
    expect(referee.locator("#panel")).to_contain_text("Export and backup")


def test_a_phone_waits_out_the_proxys_own_404(classic, server, proxy, open_page):
    phone = open_page("Bob", link=proxy.url + server.seats()["Bob"])
    proxy.own_replies = {"": 404}
    with phone.expect_response(
        lambda response: response.status == 404
    ):  # as the broken stream is tried again
        server.stop()
    with phone.expect_response(lambda response: response.status == 404):  # and as it is replaced outright
        phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.locator("#offline")).to_be_visible()
    expect(phone.locator("#own .reading")).to_have_text("40/40")
    classic("hit Bob 2")
    server.start("--url", proxy.url)
    proxy.own_replies = {}
    expect(phone.locator("#own .reading")).to_have_text("38/40")
    expect(phone.locator("#offline")).to_be_hidden()


def test_seven_pages_in_one_browser_stall_nothing_and_the_paused_say_so(classic, server, open_page):
    classic("add Ann hpm=20", "add Bob hpm=40")
    phones_link = f"http://127.0.0.1:{server.start().port}{server.seats()['Bob']}"
    referee = open_page()
    phones = [referee.context.new_page() for _ in range(6)]
    for phone in phones:
        with phone.expect_response(lambda response: "/stream" in response.url):
            phone.goto(phones_link)
    for page in (referee, phones[0]):
        expect(page.locator("#offline")).to_contain_text("too many of the table’s pages")

    referee.locator("#offline").click()
    hit(referee, "3", "Bob")
    expect(card(referee, "Bob")).to_contain_text("37/40")
    expect(phones[1].locator("#offline")).to_contain_text("Paused")
    for phone in phones[2:]:
        expect(phone.locator("#own .reading")).to_have_text("37/40")
    phones[5].close(run_before_unload=True)
    expect(phones[1].locator("#own .reading")).to_have_text("37/40")
    expect(phones[1].locator("#offline")).to_be_hidden()
    expect(phones[0].locator("#offline")).to_be_visible()
