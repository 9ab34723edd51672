"""EXP: The Game of Technological Chaos, in both editions."""
