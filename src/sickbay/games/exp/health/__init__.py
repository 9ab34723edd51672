"""Wounds and what mends them, for anthros, aliens and robots."""
