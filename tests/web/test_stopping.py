"""A phone that drops out, and Ctrl-C, leave nothing in the referee's terminal."""

import signal
import sys
from contextlib import closing

import pytest
from durability.test_locks import WRITER, holding

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="one process cannot send another Ctrl-C there"
)


def said_after_ctrl_c(server):
    server.process.send_signal(signal.SIGINT)
    return server.process.communicate(timeout=30)[1]


def half_sent(server, path):
    return closing(server.connect(path, b"question=", {"Content-Length": "100"}))


def test_a_phone_that_drops_in_mid_request(classic, server):
    classic("add Ann")
    seat = server.start(afresh=True).seats()["Ann"]
    with half_sent(server, seat + "answer"):
        assert server.ask(seat).status == 200
    assert server.ask(seat).status == 200
    assert said_after_ctrl_c(server) == ""


def test_ctrl_c_with_a_page_open_a_request_half_sent_and_a_hit_waiting_for_the_lock(classic, server):
    classic("add Ann hpm=9")
    seat = server.start(afresh=True).seats()["Ann"]
    with (
        closing(server.connect("stream")) as page,
        half_sent(server, seat + "answer"),
        holding(WRITER),
        closing(server.connect("do/hit", {"who": 1, "amount": 1})),
    ):
        assert any(b"Working on a long command" in line for line in page.getresponse())
        assert said_after_ctrl_c(server) == ""
    assert classic.sheet("Ann")["hps"] == 9


def test_a_real_fault_is_still_shown(classic, server):
    server.start(prelude="import sickbay.web.regions as module; module.referee_regions = lambda table: 1 / 0")
    assert server.ask("").status == 500
    server.ask("/static/icon.svg")
    assert "ZeroDivisionError" in said_after_ctrl_c(server)
