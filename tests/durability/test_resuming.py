"""An asked mob attack goes on from where it stopped, and comes to just what a run from the top does."""

from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from sickbay.campaign import narration
from sickbay.campaign.answers import Answers
from sickbay.campaign.engine import Engine
from sickbay.campaign.questions import QuestionOpen
from sickbay.campaign.requests import Request
from sickbay.campaign.store import Store, encoded
from sickbay.core.errors import Malformed

CAMPAIGN = Path("campaign.sickbay")


def answer(engine, *arguments):
    with suppress(QuestionOpen):
        return engine.answer(*arguments)


@pytest.mark.parametrize(
    ("rules", "weapon", "line"),
    [
        ("exp-classic", "damage=2d8 attacks=2", "--at 'Ann*' --ask"),
        ("exp-revised", "damage=2d8 effect=burning", "--at 'Ann*' --ask --locate"),
        ("exp-revised", "damage=d10 kind=area effect=burning", "--at 'Ann*' --ask"),
        ("exp-classic", "damage=3d8", "--at 'Ann*' --ask-for 'Ann 1' --ask-for 'Ann 2' --bonus 900"),
        ("exp-classic", "damage=2d8", "--at 'Ann 1' --at 'Guard 1' --ask"),
        ("hyperlite", "damage=2D needs=4", "--at 'Ann*' --ask"),
    ],
)
def test_it_asks_and_lands_as_when_each_answer_comes_from_a_new_process(sickbay, rules, weapon, line):
    sickbay(f"new --rules {rules}", "add Guard --count 7 --referee", "add Ann --count 3", "add Bob", "add Cy")
    sickbay(f"arm 'Guard*' Bob club {weapon}")
    sickbay.asks("attack Bob --at Cy --ask --seed 1")
    sickbay.asks(f"attack 'Guard*' {line} --seed 2")
    other, random = Path("other.sickbay"), Random(3)
    other.write_bytes(CAMPAIGN.read_bytes())
    with closing(Engine.open(CAMPAIGN)) as staying:
        for number in range(1000):
            if not (questions := staying.open_questions().questions):
                break
            rest = "hers" if random.random() < 0.1 else None
            given = (None, random.choice(questions).id, rest, Request(id=f"request {number}"))
            with closing(Engine.open(other)) as fresh:
                answer(staying, *given)
                answer(fresh, *given)
                with closing(Engine.open(CAMPAIGN)) as reader:
                    assert staying.open_questions() == reader.open_questions() == fresh.open_questions()
    assert number > 3
    assert sickbay("log --all") == sickbay(f"log --all --campaign {other}")


@pytest.fixture
def mob(revised):
    def attacking(size):
        revised(f"add Mob{size} --count {size} --referee", f"add Ann{size} hpm=100000")
        revised(f"arm 'Mob{size}*' club damage=d6 force=no")
        revised.asks(f"attack 'Mob{size}*' --at Ann{size} --ask --seed 1")
        return closing(Engine.open(CAMPAIGN))

    return attacking


def test_ten_times_the_mob_is_ten_times_the_work(mob, monkeypatch):
    work = {}

    def counting(owner, name, amount=lambda *_: 1):
        real = getattr(owner, name)

        def counted(*arguments, **more):
            work[name] = work.get(name, 0) + amount(*arguments)
            return real(*arguments, **more)

        monkeypatch.setattr(owner, name, counted)

    def work_of(size):
        with mob(size) as engine:
            work.clear()
            while questions := engine.open_questions().questions:
                answer(engine, {"attack": "600", "damage": "3"}[questions[0].label])
        return dict(work)

    counting(Answers, "roll")
    counting(narration, "record")
    counting(Store, "put_aside", lambda store, key, value: len(encoded(value)))
    small, large = work_of(6), work_of(60)
    assert [large[name] / small[name] < 12 for name in ("roll", "record", "put_aside")] == [True] * 3


def test_a_slip_or_a_change_in_mid_volley_loses_nothing(mob, revised):
    with mob(3) as engine:
        for value in ("600", "1", "600"):
            answer(engine, value)
        with pytest.raises(Malformed):
            engine.answer("7")
        answer(engine, "6")
        engine.take_back()
        answer(engine, "2")
        revised("add Latecomer")
        answer(engine, "600")
        assert answer(engine, "4")
    assert revised.sheet("Ann3")["hps"] == 100_000 - 1 - 2 - 4
