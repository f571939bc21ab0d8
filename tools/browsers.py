"""Real browsers that can reach nothing but this computer, under a name that makes the page's origin insecure."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tools.programs import path_of

NAME = "table.test"
PHONE, TABLET = (360, 640), (1024, 768)


@contextmanager
def browser(kind="chromium"):
    with sync_playwright() as playwright:
        if kind == "chromium":
            quiet = [
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
            ]
            rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
            options = {"executable_path": path_of("chromium"), "args": [rules, "--no-proxy-server", *quiet]}
            opened = playwright.chromium.launch(**options)
        else:
            preferences = {"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0, "network.trr.mode": 5}
            options = {"executable_path": path_of("firefox-esr"), "firefox_user_prefs": preferences}
            opened = playwright.firefox.launch(channel="moz-firefox", **options)
        try:
            yield opened
        finally:
            opened.close()
