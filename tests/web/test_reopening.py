"""The table comes back to the campaign that it had open, and everything says which that is."""

from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import expect
from web.pages import button


def start_far_stars(server):
    assert server.ask("start", {"name": "Far Stars", "rules": "hyperlite", "how": "sample"}).status == 200


def restarted(server, *options):
    server.stop()
    return server.start(*options).announced["file"]


def test_serve_reopens_the_last_unless_one_is_named(classic, server, monkeypatch):
    link = server.start().link
    start_far_stars(server)
    assert (restarted(server), server.link) == ("Far Stars.sickbay", link)
    assert "Ilse" in server.ask("").text
    monkeypatch.setenv("SICKBAY_CAMPAIGN", "campaign.sickbay")
    assert restarted(server) == "campaign.sickbay"
    monkeypatch.delenv("SICKBAY_CAMPAIGN")
    assert restarted(server) == "campaign.sickbay"
    assert sorted(path.name for path in Path().iterdir()) == ["Far Stars.sickbay", "campaign.sickbay"]


def test_a_fresh_folder_reopens_it_and_says_if_it_has_gone(sickbay, server):
    sickbay("--campaign old.sickbay new --rules hyperlite --sample")
    server.start().ask("open", {"name": "old.sickbay"})
    assert (restarted(server), "Ilse" in server.ask("").text) == ("old.sickbay", True)
    server.stop()
    Path("old.sickbay").unlink()
    assert restarted(server) == "campaign.sickbay"
    assert "old.sickbay, which was last open" in server.announced["warnings"][0]
    assert "Start a campaign" in server.ask("").text


def test_the_terminal_says_which_and_warns_when_it_falls_back_on_another(classic, server, monkeypatch):
    classic("add Ann hpm=9")
    start_far_stars(server.start())
    for line in ("show", "hit Ann 1 --json", "backup"):
        status, _, warned = classic.run(line)
        assert (status, warned.count('give --campaign "Far Stars.sickbay"')) == (0, 1)
    for line in ("show --campaign campaign.sickbay", "hit --help"):
        assert classic.run(line)[2] == ""
    assert "--campaign" not in server.ask("line", {"line": "show"}).text
    with monkeypatch.context() as patch:
        patch.setattr("sickbay.web.server.run", lambda *_: None)
        _, said, warned = classic.run("serve --no-browser --port 0")
        assert (said.startswith("Reopened Far Stars.sickbay"), warned) == (True, "")
        patch.setenv("SICKBAY_CAMPAIGN", "campaign.sickbay")
        assert classic.run("show")[2] == ""
    server.ask("open", {"name": "campaign.sickbay"})
    assert classic.run("show")[2] == ""


def test_the_name_is_in_the_header_the_tab_and_the_downloads(sickbay, server, open_page):
    name = "Zoë's <b>; 100%" if Path().resolve().drive == "" else "Zoë's; 100%"
    sickbay(["--campaign", f"{name}.sickbay", "new", "--rules", "hyperlite", "--sample"])
    server.start("--campaign", f"{name}.sickbay")
    referee = open_page()
    expect(referee.locator("#campaign-name")).to_have_text(name)
    expect(referee).to_have_title(f"{name} · Sickbay: Hyperlite")
    for path in ("backup", "export?format=csv", "export?format=json", "print?paper=a4"):
        kind, _, encoded = server.ask(path).getheader("Content-Disposition").partition("''")
        assert (kind, unquote(encoded).startswith(name)) == ("attachment; filename*=utf-8", True)
    button(referee, "Campaign").click()
    with referee.expect_download() as download:
        referee.get_by_role("link", name="Log (Markdown)").click()
    assert download.value.suggested_filename.startswith("Zoë's")
    assert "Zoë" not in server.ask(server.seats()["Ilse"]).text
