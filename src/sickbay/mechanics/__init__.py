"""The rules that all games share: the order of a hit, effects, attacks, turns and the clock."""
