"""Play campaigns that hold every kind of state, and keep them as the fixtures of the present file format.

Usage: python -m scripts.format_fixture
Run it once for each new format. It never replaces a fixture: later releases must open those as they are.
"""

import io
import json
import shlex
from pathlib import Path

from sickbay import Campaign
from sickbay.campaign.engine import Engine
from sickbay.campaign.links import Links, change_links
from sickbay.campaign.schema import VERSION
from sickbay.cli.app import run
from sickbay.cli.console import Console

FOLDER = Path(__file__).parents[1] / "tests" / "durability" / "formats" / str(VERSION)
_BOTH = """
    add Sleeper age=35 stasis=yes visible=full notes=Frozen
    add Guard --count 2 --referee
    hit "Guard 1" 999 --type plasma
    wait 2r
    set "Guard 1" epitaph=Loyal gift=Boots
    set "Guard 2" dead=yes cause=Plot
    add Gone
    remove Gone
    add Mistake
    undo
    add Armed side=rebels
    arm Armed pike damage=2d6 attacks=1/2 "effect=dazed out=yes for=1r" --keep
    bestiary --keep Armed
    house ammo=on
    arm Armed gun damage=1 kind=shoot magazine=6 shots=2 spares=1 piercing=1 malfunction=jam
    weapon pike attacks=2
    creature Rat age=2d6 "weapons=bite damage=1d4"
    add Rat --like Rat --count 2
    add Zoë --request-id zoë
"""
_EXP = """
    house bleed_units=5
    add Old genus=feline age=65 con=16 hpm=30
    add Zed family=alien lifespan=200 age=4 age_unit=weeks con=30 hpm=30
    wait 2y
    age Old 1y --back
    add Sal family=robot hpm=16 mstr=9 int_prime=2 peripherals=Arm,Lamp,Urn
    decay Sal --roll malfunction=16,56,100 --choose system=Sensors
    hit Sal 9 --type electrical --locate
    treat Sal repair --amount 1 --outcome failure
    add Resting hps=2/40 resting=yes vocation=nomad level=3
    add Stable con=20 hps=-2/40 stable=yes
    treat Resting quick-fix --outcome success
    wait 30h
    add Stunned hps=2/9 stunned=yes
    add Dying hps=-2/40
    add Out hps=0/40
    apply Armed force-field
    apply Armed fever damage=1 every=1h for=2d dex=-2 then=poison secret=yes --keep
    apply Armed brave for=scene
    set "Rat 1" cover=75 concealment=50 cr=1/2
    arm Resting lazer-pistol power=high skill=3
    award Resting --for "Rat 1"
    drain Resting DEX 2
    initiative Armed Zoë Stunned "Rat*"
    attack Armed --at Stunned
    leave "Rat 2"
    hold
    wait 3s
    heal Resting 1
    undo
    hit Zoë Resting d4 --each --ask --request-id open
    answer
"""
_HYPERLITE = """
    house rescues=unlimited
    add Owing age=33 anagathics=yes
    add Paying age=33 anagathics=yes medic=2
    wait 9y
    set Paying anagathics=no
    add Tended str=1/40 care=2 resting=yes
    add Warded str=1/60 hospital=4
    drain Warded INT 2
    wait 9d
    add Saved
    add Dying
    add Out
    hit Saved Dying 99
    hit Out 14 --choose start=STR
    treat Saved attention --gadget auto
    apply Armed vest armour=1 absorbs=5 except=fire
    apply Armed fever damage=1 every=1h for=2d then=dead secret=yes --keep
    initiative Armed Zoë Out
    hold
    wait 1r
    hit Zoë 2D
    heal Tended 1
    undo
    hit Zoë 2D --ask --request-id open
    answer 1+2
"""
_CEPHEUS = """
    add Old upp=CCCCCC age=33 anagathics=yes "skills=Medicine-2, Slug Rifle-1"
    wait 9y
    add Warded str=9/40 dex=9/40 hospital=yes care=2 resting=yes
    drain Warded INT 2
    wait 30h
    add Out cover=50 effects=ablat
    hit Out 20 --type laser
    apply Old fatigue
    apply Old anthrax secret=yes --roll save=2
    arm Old assault-rifle
    initiative Armed Old Out "Rat*"
    attack Old --at "Rat 1" --burst 4 --range long
    hold
    wait 1r
    heal Warded 1
    undo
    hit Zoë 2D --ask --request-id open
    answer 9
"""
GAMES = {"exp-classic": _EXP, "exp-revised": _EXP, "hyperlite": _HYPERLITE, "cepheus": _CEPHEUS}


def make(rules: str) -> None:
    path = FOLDER / f"{rules}.sickbay"
    for line in [f"new --rules {rules}", *filter(str.strip, (_BOTH + GAMES[rules]).splitlines())]:
        shown = io.StringIO()
        status = run([*shlex.split(line), "--seed", "1", "--campaign", str(path)], Console(shown, shown))
        assert status in (0, 3), f"{line}: {shown.getvalue()}"
    engine = Engine.open(path)
    change_links(engine, lambda _: Links("referee-secret", {1: "player-secret"}, real_dice=True))
    engine.close()
    with Campaign.open(path) as campaign:
        assert campaign.pending()
        path.with_suffix(".json").write_bytes(campaign.export())
        said = {"show": campaign.show(), "log": campaign.log(limit=None), "question": campaign.pending()}
        said["questions"] = campaign.questions()
        path.with_suffix(".said.json").write_text(
            json.dumps(said, ensure_ascii=False) + "\n", encoding="utf-8"
        )


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for rules in GAMES:
        make(rules)
