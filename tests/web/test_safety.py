"""Who may reach the table, and what a player can learn or do. No browser is needed."""

import socket

import psutil
import pytest

from sickbay.web.network import lan_addresses


@pytest.fixture
def table(classic, server):
    classic("add Ann hpm=20 vocation=veterinarian", "add Bob hpm=400", "add Ogre hpm=251 hps=137 --referee")
    server.start()
    return classic


def listening_on(server):
    return {
        one.laddr.ip for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"
    }


def test_it_listens_on_loopback_and_wants_the_secret_even_there(table, server):
    assert listening_on(server) == {"127.0.0.1"}
    assert [
        server.ask(path).status for path in ("/", "/referee/guess/", "/player/guess/", "/referee/%C3%A9/")
    ] == [404] * 4
    assert server.ask("/referee/guess/do/hit", {"who": 1, "amount": 1}).status == 404
    assert "Ann" in server.ask("").text  # the first response is the whole page


def test_links_outlast_a_restart_unless_replaced(table, server):
    link, seats = server.link, server.seats()
    server.stop()
    assert (server.start().link, server.seats()) == (link, seats)
    server.stop()
    assert server.start("--new-link").link != link
    assert seats["Ann"].split("/")[2] not in table.text("export")


def test_host_and_origin_are_checked(table, server):
    assert server.ask("", headers={"Host": "elsewhere.example"}).status == 400
    assert server.ask("", headers={"Host": f"localhost:{server.port}"}).status == 200
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert server.ask("do/hit", {"who": 1, "amount": 1}, {"Origin": origin}).status == 403
    assert table.sheet("Ann")["hps"] == 20


def test_on_a_lan_the_machines_own_names_work(classic, server):
    server.start("--lan")
    name = socket.gethostname()
    for host in (name, f"{name.partition('.')[0]}.local", *lan_addresses()):
        own = f"{host}:{server.port}"  # only a header: the request itself goes over loopback
        assert server.ask("dice", {}, {"Host": own, "Origin": f"http://{own}"}).status == 200
    assert server.ask("", headers={"Host": f"{name}.elsewhere.example"}).status == 400


def test_a_strict_content_security_policy_and_an_upload_limit(table, server):
    policy = server.ask("").getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    refused = server.ask("import", b"", {"Content-Length": str(21 * 1024 * 1024)})
    assert (refused.status, refused.text) == (413, "That is over 20 MB. Use the terminal for it.")


def test_a_player_can_answer_only_her_own_questions(table, server):
    seats = server.seats()
    assert set(seats) == {"Ann", "Bob"}
    for path in ("do/hit", "step", "line", "dice", "players", "import"):
        assert server.ask(seats["Ann"] + path, {"who": 2, "amount": 1}).status == 404
    for path in ("panel/sheet?who=3", "export?format=json", "backup", "print"):
        assert server.ask(seats["Ann"] + path).status == 404

    damage = table.asks("hit Ann 4d6 --ask")
    assert server.ask(seats["Ann"] + "answer", {"question": damage["id"], "value": 4}).status == 422
    shock = table.asks("answer 15")
    assert server.ask(seats["Bob"] + "answer", {"question": shock["id"], "value": 1}).status == 422
    assert (
        "cannot show 101" in server.ask(seats["Ann"] + "answer", {"question": shock["id"], "value": 101}).text
    )
    assert server.ask(seats["Ann"] + "answer", {"question": shock["id"], "value": 1}).status == 200
    assert table.sheet("Ann")["hps"] == 5


def test_her_roll_the_rest_leaves_the_others_their_rolls(table, server):
    table("set Bob hpm=20")
    shock = table.asks("hit Ann Bob 15 --ask")
    server.ask(server.seats()["Ann"] + "answer", {"question": shock["id"], "rest": 1})
    assert table("pending")["question"]["text"].startswith("Bob:")


@pytest.mark.parametrize("visible", ["hidden", "status"])
def test_nothing_sent_to_a_player_depends_on_what_she_may_not_see(table, server, visible):
    table(f"set Ogre visible={visible}", "add Bot family=robot hpm=30", "set Ann notes=Doomed")
    seats = server.seats()

    def all_that_they_get():
        asked = ("", "odds?who=3&amount=100", "charts?who=3", "preview?question=1&value=5")
        return [
            (
                server.first_message(seat + "stream"),
                [server.ask(seat + path).text for path in asked],
                server.ask(seat + "answer", {"question": 1}).text,
            )
            for seat in seats.values()
        ]

    before = all_that_they_get()
    table(
        "hit Ogre 30",
        "drain Ogre CON 2",
        "set Ogre notes=Secret",
        "add Spy --referee",
        "decay Bot",
        "undo",
        "redo",
    )
    table.asks("hit Ogre 100 --ask")
    assert all_that_they_get() == before
    assert ("Ogre" in str(before)) == (visible == "status")
    assert "Doomed" not in str(before)
    assert "/251" not in str(before)


def test_treating_or_being_treated_by_the_hidden_tells_nothing(table, server):
    table("hit Ann 1", "treat Ann quick-fix --by Ogre --outcome failure", "set Ogre hps=-5")
    table("treat Ogre stabilise --by Ann --roll task=1")
    table.asks("treat Ogre stabilise --by Ann --ask")
    page = server.ask(server.seats()["Ann"]).text
    assert "is no better" in page
    assert "Ogre" not in page
    assert "stabilise" not in page


BAD_INPUT = [
    ("do/hit", {"amount": 3}),
    ("do/hit", {"who": "x", "amount": 3}),
    ("do/hit", {"who": 99, "amount": 3}),
    ("do/hit", {"who": 1, "amount": "-5"}),
    ("do/treat", {"who": 1}),
    ("do/set", {"who": 1, "field.hps": "21"}),
    ("do/add", {"name": "\x1b[31m"}),
    ("do/wait", {"duration": "soon"}),
    ("step", {"revision": 1}),
    ("answer", {"question": 1}),
    ("line", {"line": 'hit "Ann'}),
    ("line", {"line": "show --campaign other.sickbay"}),
    ("import", {}),
    ("start", {"rules": "hyperlite"}),
]


def test_bad_input_is_refused_in_words_and_changes_nothing(table, server):
    before = table.text("export")
    for path, form in BAD_INPUT:
        response = server.ask(path, form)
        assert (response.status, 'role="alert"' in response.text) == (422, True), (path, form)
    assert table.text("export") == before


def test_a_direction_override_stays_out_of_the_print_view(table, server):
    table("hit Ann 99", ["set", "Ann", "epitaph=Gone,\u202e 1 2 3!"])
    assert "Gone, 1 2 3!" in server.ask("print?who=1").text
