"""Real Chromium at phone size, on an origin that is not secure, against the running Kivy screens."""

import zxingcpp
from PIL import Image

from tests.web.evening import city, key

SAMPLE = """game roles=scientist,researcher with=bio-terrorist
name p1 Ana
name p2 <img src=x onerror=alert(1)>
name bt Max
position
set cubes cairo purple 1
set cubes seoul purple 1
set pawn bt seoul
set hand bt cairo istanbul shanghai
set pawn p1 london
set turn bt"""


def test_pairing_the_three_sample_turns_and_a_restart(evening):
    evening.begin(SAMPLE)
    evening.table("private", *(f"pin:{digit}" for digit in "24682468"), "phone")
    evening.finger.screenshot(evening.shots / "pairing.png")
    (code,) = zxingcpp.read_barcodes(Image.open(evening.shots / "pairing.png"))
    page = evening.phone(code.text)
    evening.reads(page, "body", "Seoul, hidden")
    assert page.evaluate("[isSecureContext, location.hash]") == [False, ""]
    evening.wait(lambda: "The Bio-Terrorist's phone is paired." in evening.client.notice)
    evening.photograph(page, "paired")

    for url in (code.text, code.text.partition("#")[0]):
        stranger = evening.phone(url)
        evening.reads(stranger, "body", "not paired")
        assert "Seoul" not in stranger.content()
        stranger.close()

    evening.touch(page, key("pick:cairo"), key("verb:bt infect"), key("do:bt infect"), city("shanghai"))
    evening.photograph(page, "first-turn")
    evening.touch(page, key("do:bt end"))
    evening.reads(page, "#log", "Turn 1: Max infected Cairo from afar, infected Seoul and drove to Shanghai.")
    assert "<img src=x onerror=alert(1)>'s turn" in page.inner_text("#headline")
    assert not any("Shanghai" in text for text in evening.finger.texts())

    evening.table(
        "do:end",
        "confirm",
        "player-lima",
        "player-epidemic-1",
        "infection-beijing",
        "infection-cairo",
        "infection-beijing",
    )
    evening.reads(page, "#headline", "Hidden, with 2 actions and a free drive")

    evening.touch(page, city("cairo"), key("do:bt charter cairo"), key("actions"))
    evening.photograph(page, "actions")
    evening.touch(page, key("cancel"), key("do:bt infect"))
    assert evening.finger.client.table.state.cubes_at("cairo", "purple") == 1
    evening.photograph(page, "flare-out")

    evening.finger.leave()
    evening.reads(page, "#link", "Reconnecting")
    evening.start()
    evening.touch(page, city("istanbul"), key("do:bt end"))
    evening.table("@paris", "@milan", "@istanbul")
    evening.reads(page, "#place", "Istanbul, spotted")
    evening.photograph(page, "spotted")
    evening.table("verb:capture", "player-lagos", "player-miami", "infection-osaka", "infection-essen")
    evening.reads(page, "#log", "Turn 2: Max flew to Cairo, infected Cairo, drove to Istanbul and was captured.")

    evening.touch(page, key("verb:bt draw"))
    evening.table("infection-mexico-city")
    assert not any("Mexico" in text for text in evening.finger.texts())
    evening.reads(page, "#cards", "Mexico City")
    evening.touch(page, city("mexico-city"), key("do:bt escape mexico-city"), city("los-angeles"), key("do:bt end"))
    evening.reads(page, "#log", "escaped to Mexico City and drove to Los Angeles.")
    page.screenshot(path=evening.shots / "phone-whole-page.png", full_page=True)

    page.tap("#hide")
    assert page.inner_text("body").strip() == "Tap to uncover"
    evening.touch(page, "#cover")
    assert "Los Angeles, hidden" in page.inner_text("body")
    assert page.errors == []
