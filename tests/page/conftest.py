import pytest

from browsing import DESKTOP, wait_until_ready, watched_page
from page.visitor import start_again


@pytest.fixture(scope="session")
def one_lab(browser, site_url):
    """Starting an engine is slow, so the page's tests share one."""
    with watched_page(browser) as page:
        page.goto(site_url)
        wait_until_ready(page)
        yield page


@pytest.fixture
def lab(one_lab):
    """The lab as it first opens."""
    if one_lab.viewport_size != DESKTOP:
        one_lab.set_viewport_size(DESKTOP)
    one_lab.emulate_media(color_scheme="light")
    return start_again(one_lab)
