"""Ember, a game invented to show all that a game needs. The manual's "Adding a game" walks through it."""
