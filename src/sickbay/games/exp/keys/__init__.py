"""A persona as keys and values."""
