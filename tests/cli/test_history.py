"""Undo, redo, the log, and the flags for bots."""


def test_undo_and_redo_go_a_command_at_a_time(classic):
    classic("add Ann hpm=999", "add Bob")
    states = [classic("show")]
    for line in ("hit Ann 4d12", "house shock=off", "wait 1h", "set Ann name=Anna", "remove Anna"):
        classic(line)
        states.append(classic("show"))

    def same(state):
        return classic("show") | {"revision": 0} == state | {"revision": 0}

    assert all(classic("undo") and same(state) for state in states[-2::-1])
    assert all(classic("redo") and same(state) for state in states[1:])


def test_a_new_command_ends_the_redo_and_the_log_keeps_what_was_undone(classic):
    classic("add Ann hpm=99", "hit Ann 1", "undo", "hit Ann 2")
    assert "nothing to redo" in classic.refuses("redo")
    hits = [
        (event["revision"], event["undone"])
        for event in classic("log")["events"]
        if event["type"] == "damage"
    ]
    assert hits == [(2, True), (4, False)]


def test_an_id_is_never_used_for_another_character(classic):
    first = classic("add Ann")["characters"][0]["id"]
    assert classic("undo", "add Bob")["characters"][0]["id"] != first


def test_the_log_comes_in_pages(classic):
    classic("add Ann hpm=99", *["hit Ann 1"] * 4)
    page = classic("log --limit 2")
    assert ({event["revision"] for event in page["events"]}, page["earlier"]) == ({4, 5}, 4)
    assert classic("log --before 4")["earlier"] is None


def test_if_revision_refuses_once_the_campaign_has_moved_on(classic):
    classic("add Ann hpm=99", "hit Ann 1 --if-revision 1", "undo --if-revision 2")
    assert "revision 3" in classic.refuses("hit Ann 1 --if-revision 1")


def test_a_repeated_request_is_carried_out_once_with_the_same_reply(classic):
    classic("add Ann hpm=999", "add Sal family=robot hpm=16")
    for line in (
        "hit Ann 9d20 --request-id a --if-revision 2",
        "decay Sal --reroll --request-id b",
        "undo --request-id c",
    ):
        assert classic(line) == classic(line)
    assert classic("show")["revision"] == 5
    assert "different command" in classic.refuses("hit Ann 1 --request-id a")
