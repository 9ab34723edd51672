"""The public library. Its surface is a promise, so it is spelled out here."""

import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest

import sickbay as package
from sickbay import Campaign, QuestionOpen, SickbayError

METHODS = """
    add age answer apply arm attack award backup bestiary cancel clear close creature decay disarm drain
    effect effects end_scene export forecast heal hit hold house import_files initiative leave locate log new
    next odds_attack odds_hit odds_lifespan odds_scrap odds_wait open pending print print_decay questions redo
    reload remove rest restore restore_file roll run save set set_clock show take_back treat undo wait weapon
    weapons
"""


@pytest.fixture
def fight():
    with Campaign.new("exp-classic") as campaign:
        campaign.add("Tabitha", {"genus": "feline", "age": 20, "con": 11, "hpm": 26})
        yield campaign


def test_the_public_surface_is_whole_and_documented():
    public = [name for name in dir(Campaign) if not name.startswith("_")]
    assert (package.__all__, sorted(public)) == (
        ["Campaign", "Options", "QuestionOpen", "SickbayError"],
        METHODS.split(),
    )
    assert all(inspect.getdoc(getattr(Campaign, name)) for name in public)


def test_it_returns_what_the_terminal_prints(classic, fight):
    classic("add Tabitha genus=feline age=20 con=11 hpm=26")
    same = {
        "hit Tabitha 17 --snap --roll location=3 --roll shock=39": lambda: fight.hit(
            "Tabitha", 17, snap=True, rolls={"location": 3, "Tabitha:shock": 39}
        ),
        "treat Tabitha unstun --outcome success": lambda: fight.treat(1, "unstun", outcome="success"),
        "heal Tabitha 2d6 --seed 1": lambda: fight.heal(["Tabitha"], "2d6", seed=1),
        "drain Tabitha MND 2": lambda: fight.drain("Tabitha", "MND", 2),
        "add Bot family=robot peripherals=Saw,Drill hpm=9 --count 2": lambda: fight.add(
            "Bot", {"family": "robot", "peripherals": ["Saw", "Drill"], "hpm": 9}, count=2
        ),
        "decay 'Bot 1' --seed 2": lambda: fight.decay("Bot 1", seed=2),
        "odds scrap 'Bot 1'": lambda: fight.odds_scrap("Bot 1"),
        "remove 'Bot 2'": lambda: fight.remove("Bot 2"),
        "end-scene": fight.end_scene,
        "rest 3d Tabitha": lambda: fight.rest("3d", "Tabitha"),
        "wait 1h --until-change": lambda: fight.wait("1h", until_change=True),
        "age Tabitha 5y": lambda: fight.age("Tabitha", "5y"),
        "set Tabitha resting=yes": lambda: fight.set("Tabitha", {"resting": True}),
        "undo": fight.undo,
        "redo": fight.redo,
        "house shock=off": lambda: fight.house({"shock": "off"}),
        "odds hit Tabitha 2d6 --times 2": lambda: fight.odds_hit("Tabitha", "2d6", times=2),
        "odds wait Tabitha 1w": lambda: fight.odds_wait("Tabitha", "1w"),
        "odds lifespan Tabitha": lambda: fight.odds_lifespan("Tabitha"),
        "add Rat --referee hpm=30": lambda: fight.add("Rat", {"hpm": 30}, referee=True),
        "arm Tabitha Rat spear": lambda: fight.arm(["Tabitha", "Rat"], "spear"),
        "apply Rat plate armour=2": lambda: fight.apply("Rat", "plate", {"armour": 2}),
        "initiative --seed 3": lambda: fight.initiative(seed=3),
        "odds attack Rat --at Tabitha": lambda: fight.odds_attack("Rat", at="Tabitha"),
        "attack Rat --at Tabitha --seed 4": lambda: fight.attack("Rat", at="Tabitha", seed=4),
        "forecast --fights 20 --seed 5": lambda: fight.forecast(fights=20, seed=5),
        "show": fight.show,
        "log Tabitha": lambda: fight.log("Tabitha"),
    }
    for line, call in same.items():
        assert call() == classic(line), line
    assert fight.locate("alien", rolls={"location": 36})["location"] == "Brain Center"


def test_a_program_supplies_its_own_dice_and_choices():
    answers = {"damage": "6+1", "start": "END"}
    fight = Campaign.new("hyperlite", decide=lambda question: answers.get(question["label"]))
    fight.add("Ilse")
    assert fight.hit("Ilse", "2D")["characters"][0]["attributes"] == {"STR": 7, "AGI": 7, "END": 0, "INT": 7}


def test_a_question_waits_in_the_file(tmp_path):
    with Campaign.new("exp-classic", tmp_path / "c") as fight:
        fight.add("Ann", {"hpm": 20})
        with pytest.raises(QuestionOpen) as waiting:
            fight.hit("Ann", 11, ask=True)
    with pytest.raises(SickbayError, match="closed"):
        fight.show()
    with Campaign.open(tmp_path / "c") as fight:
        assert fight.pending() == waiting.value.question
        assert fight.answer(38)["characters"][0]["status"] == "stunned"


def test_refusals_carry_a_code_and_slips_in_the_call_are_type_errors(fight):
    with pytest.raises(SickbayError) as refusal:
        fight.hit("Tab", 1)
    assert (refusal.value.code, refusal.value.candidates) == ("unknown-name", ["Tabitha"])
    with pytest.raises(TypeError, match="roll"):
        fight.hit("Tabitha", 1, roll={"shock": 1})


def test_threads_may_share_a_campaign(fight):
    fight.add("Ox", {"hpm": 1000})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: fight.hit("Ox", 1), range(100)))
    assert fight.show("Ox")["hps"] == 900


def test_files_in_and_out(fight, tmp_path):
    fight.add("Sal", {"family": "robot", "hpm": 16})
    (tmp_path / "all.json").write_bytes(fight.export())
    restored = Campaign.new("exp-classic")
    restored.import_files(tmp_path / "all.json")
    with Campaign.open(fight.backup(tmp_path / "copy")) as copy:
        assert copy.show() == restored.show() == fight.show()
    fight.print(tmp_path / "a.pdf", "Tabitha", only="sheets"), fight.print_decay(tmp_path / "b.pdf", "Sal")
    assert {(tmp_path / name).read_bytes()[:4] for name in ("a.pdf", "b.pdf")} == {b"%PDF"}


@pytest.mark.parametrize("on_disk", [False, True])
@pytest.mark.parametrize("meddle", [Campaign.undo, Campaign.close, lambda campaign: campaign.hit("Ann", 1)])
def test_decide_may_look_but_not_change(tmp_path, on_disk, meddle):
    def decide(question):
        assert campaign.show("Ann")["hps"] == 25
        meddle(campaign)

    with Campaign.new("exp-classic", tmp_path / "c.sickbay" if on_disk else None, decide=decide) as campaign:
        campaign.add("Ann", {"con": 11, "hpm": 26})
        campaign.hit("Ann", 1)
        before = campaign.export()
        with pytest.raises(SickbayError, match="inside decide"):
            campaign.hit("Ann", 17)
        assert campaign.export() == before


def test_only_those_named_are_asked():
    with Campaign.new("exp-classic") as campaign:
        campaign.add("Guard", {"con": 11, "hpm": 26}, count=3)
        with pytest.raises(QuestionOpen) as waiting:
            campaign.hit("Guard*", 17, ask_for=["Guard 1", "Guard 3"])
        assert [question["character"] for question in waiting.value.questions] == [1, 3]
        assert campaign.questions() == waiting.value.questions


def test_a_player_sees_less():
    with Campaign.new("exp-classic") as campaign:
        campaign.add("Ann")
        campaign.add("Lurker", referee=True)
        assert "Lurker" not in str([campaign.show(seen_by="Ann"), campaign.log(seen_by="Ann")])
