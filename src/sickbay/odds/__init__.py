"""Exact odds for any game, by trying every answer through its real rules. A game may bring faster ways."""
