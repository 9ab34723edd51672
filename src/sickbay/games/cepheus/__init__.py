"""Cepheus Engine, on the public kit alone. Docstrings name the chapters of its reference text."""
