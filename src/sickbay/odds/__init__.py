"""Exact odds: a reference that tries every answer through the real rules, and fast paths."""
