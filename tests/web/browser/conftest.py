"""A browser, a page that must stay free of errors, and a server with small lessons."""

import re

import pytest
from playwright.async_api import async_playwright

from tests.serving import serving
from tests.web.browser.lab import LESSONS, OTHER_HOST, TIMEOUT_MS, Lab
from web.frontend import bundle

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@pytest.fixture(scope="session")
async def browser(chromium):
    bundle.build()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        await browser.close()


@pytest.fixture
def tolerated():
    """Patterns of the console errors that a test causes on purpose."""
    return []


def is_fault(line):
    """The editor asks for problems by itself, and may be doing so as a sandbox ends."""
    overtaken = "/diagnostics/" in line.location["url"] and "status of 409" in line.text
    return line.type == "error" and not overtaken


@pytest.fixture
async def page(browser, tolerated):
    """Fails the test on any console error, which includes whatever the CSP has blocked."""
    context = await browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(TIMEOUT_MS)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error.stack))
    context.on("console", lambda line: is_fault(line) and errors.append(line.text))
    yield await context.new_page()
    await context.close()
    assert [text for text in errors if not any(re.search(each, text) for each in tolerated)] == []


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), LESSONS, public_host=OTHER_HOST) as server:
        yield server


@pytest.fixture
def server(shared_server):
    yield shared_server
    shared_server.end_attempts()


@pytest.fixture
def lab(server, page):
    """Asks for the server first, so that the page closes before its attempt is taken away."""
    return Lab(page)


@pytest.fixture
async def shell(lab, server):
    """A lab at its prompt, in a lesson of commands to click."""
    return await lab.start(server.url, "shell")
