"""The books' own figures, sums done by hand, and the same questions put to icepool."""

import pytest
from icepool import d

from benchmarks import icepool_programs as peer

SAL = "add Sal family=robot awe=9 cha=11 con=8 dex=21 int=18 pstr=12 hpm=16"


def outcomes(sickbay, question):
    return sickbay(f"odds {question}")["outcomes"]


@pytest.mark.parametrize(("minutes", "shown"), [(10, "60.5%"), (20, "84.4%")])
def test_con_1_with_1_hps_wakes(classic, minutes, shown):
    classic("add Ann con=1 hps=1/9 stunned=yes")
    asleep = 0.94 ** (minutes * 60 // 40)
    assert outcomes(classic, f"wait Ann {minutes}min") == pytest.approx(
        {"injured": 1 - asleep, "stunned": asleep}
    )
    assert shown in classic.text(f"odds wait Ann {minutes}min")


def test_sals_mean_damage_to_scrap_whatever_her_decay_table(exp):
    before = exp(SAL, "odds scrap Sal")
    assert before["mean"] == pytest.approx(96.0502, abs=5e-5)
    assert exp("decay Sal", "odds scrap Sal") == before


def test_the_shock_threshold_is_the_same_as_in_play(classic):
    classic("add Ann con=11 hpm=20")
    assert outcomes(classic, "hit Ann 10") == {"injured": 1}
    assert outcomes(classic, "hit Ann 11") == pytest.approx({"injured": 0.38, "stunned": 0.62})
    classic("house shock=off")
    assert outcomes(classic, "hit Ann 11") == {"injured": 1}


def test_is_there_time_to_reach_her(exp):
    exp("add Ann hps=-12/54")
    assert [outcomes(exp, f"wait Ann {span}") for span in ("899s", "15min")] == [{"dying": 1}, {"dead": 1}]


def test_a_long_shot_is_given_as_one_in_so_many(exp):
    exp("add Zed family=alien hpm=18")
    assert "1 in 216" in exp.text("odds hit Zed 3d6")


def test_lifespan_ignores_wounds_and_its_mean_leaves_out_never(classic):
    classic("add Ann genus=feline age=30 hpm=20", "add Bob genus=feline age=30 hps=-5/20")
    assert classic("odds lifespan Ann") == classic("odds lifespan Bob")
    classic("add Old genus=feline age=72 con=29 awe=1 hpm=20", "add Ever genus=feline age=72 con=30")
    odds = classic("odds lifespan Old")
    assert (odds["outcomes"]["73"], odds["outcomes"]["never"]) == pytest.approx((0.001, 0.999**10_000))
    assert odds["mean"] == pytest.approx(72 + 1000 - 10_000 * 0.999**10_000 / (1 - 0.999**10_000))
    assert classic("odds lifespan Ever") == {"outcomes": {"never": 1}, "mean": None}


def test_on_anagathics_she_never_dies_of_age(hyperlite):
    hyperlite("add Ilse age=40 anagathics=yes")
    assert outcomes(hyperlite, "lifespan Ilse") == {"never": 1}


def test_odds_change_nothing(classic):
    classic(SAL, "add Ann genus=feline age=20")
    before = classic.text("export")
    classic("odds scrap Sal", "odds hit Sal 4d12", "odds wait Ann 50y", "odds lifespan Ann")
    assert classic.text("export") == before


@pytest.mark.parametrize(
    ("rules", "fields", "question", "way_out"),
    [
        ("exp-classic", "hpm=100000", "hit Ann 100d10000 --times 1000", "fewer"),
        ("exp-classic", "hpm=9", "hit Ann 1 --times 1001", "1,000"),
        ("exp-classic", "hpm=9", "scrap Ann", "not a robot"),
        ("exp-classic", "family=robot", "lifespan Ann", "does not age"),
        ("exp-classic", "dead=yes", "wait Ann 1d", "dead"),
        ("hyperlite", "str=99 agi=99 end=99", "hit Ann 40D --times 2", "fewer dice"),
        ("hyperlite", "str=7", "lifespan Ann", "has no age"),
    ],
)
def test_a_question_too_large_or_senseless_is_refused(sickbay, rules, fields, question, way_out):
    sickbay(f"new --rules {rules}", f"add Ann {fields}")
    assert way_out in sickbay.refuses(f"odds {question}")


OLD_FELINE = "genus=feline age=65 hpm=9 con=8 awe=4 cha=4 dex=4 int=4 mstr=4 pstr=4"


@pytest.mark.parametrize(
    ("rules", "fields", "question", "program"),
    [
        (
            "exp-classic",
            "con=11 hpm=60",
            "hit Ann 4d12 --times 3",
            lambda: peer.anthro_hits(11, 60, 4 @ d(12), 3),
        ),
        (
            "hyperlite",
            "str=9 agi=6 end=8",
            "hit Ann 2D --times 3",
            lambda: peer.hyperlite_hits((9, 6, 8), 2, 3),
        ),
        (
            "exp-classic",
            "family=robot awe=2 cha=3 con=2 dex=4 int=3 pstr=2 hpm=6",
            "scrap Ann",
            lambda: peer.scrap((2, 3, 2, 4, 3, 2), 6),
        ),
        ("exp-classic", OLD_FELINE, "lifespan Ann", lambda: peer.exp_lifespan(4, 8, 9, revised=False)),
        ("exp-revised", OLD_FELINE, "lifespan Ann", lambda: peer.exp_lifespan(4, 8, 9, revised=True)),
        ("hyperlite", "str=5 agi=3 end=4 age=20", "lifespan Ann", lambda: peer.hyperlite_lifespan((5, 3, 4))),
    ],
)
def test_icepool_agrees(sickbay, rules, fields, question, program):
    sickbay(f"new --rules {rules}", f"add Ann {fields}")
    assert peer.disagreement(outcomes(sickbay, question), program()) < 1e-9
