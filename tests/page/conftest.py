import pytest

from page.visitor import start_again


@pytest.fixture
def lab(shared_lab):
    """The lab as it opens. Starting an engine is slow, so a module's tests share one."""
    return start_again(shared_lab)
