import pytest


@pytest.fixture
def book(user, window):
    """The open notebook."""
    user.press("Ctrl+P")
    return window.report.view


@pytest.fixture
def blocks(window):
    return lambda: window.workspace.store.own.value.notebook.blocks
