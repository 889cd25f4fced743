"""Finding and starting a browser, for the page's tests and its benchmark."""

import shutil

PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]  # the first takes half the time
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium():
    """Return the path of a Chromium on the PATH, or None."""
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
