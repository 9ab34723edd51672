"""Attacks, initiative, and the keys of EXP's weapons and effects."""
