import pytest

import hopfield_gui as hg


@pytest.fixture
def load(tmp_path):
    """Save text or bytes under a name, and read it as a user would."""

    def save_and_load(content, name="glyphs.txt", *size, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return hg.load_patterns(path, *size, **options)

    return save_and_load
