from pathlib import Path

import pytest


@pytest.fixture
def importing(sickbay):
    """Saves a file in the test's folder, and returns the line that imports it."""

    def saved(content, name="party.csv"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return f"import {name}"

    return saved
