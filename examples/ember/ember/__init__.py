"""Ember, a small game that was invented to show how a game is added to Sickbay."""
