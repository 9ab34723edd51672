"""Hyperlite."""
