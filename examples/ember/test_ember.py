from ember.game import Ember
from sickbay.gamekit import check


def test_the_checker_finds_no_fault():
    assert check(Ember) == []
