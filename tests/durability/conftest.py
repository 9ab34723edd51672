import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def tmp_path():
    """On a real disk, with its locks and slow commits. Other tests' folders may be in memory."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()
