"""A tap on the page counts only when it was meant, and where it was aimed."""

import time

from companion.hub import phone
from companion.rules.model.cities import CITIES
from tests.web.evening import NEXT_FRAME, center, city, key, pause, reachable

GAME = "game roles=medic,scientist with=bio-terrorist; name p1 Ana; name bt Max; position"
HIS_TURN = f"{GAME}; set pawn bt cairo; set hand bt lima; set turn bt"


def test_a_double_tap_draws_a_card_and_does_not_fly_there(evening):
    evening.begin(HIS_TURN)
    page = evening.pair()
    point = evening.touch(page, key("verb:bt draw"), city("tehran"))
    assert evening.entries()[-1] == "bt draw tehran"
    assert center(page, city("tehran")) == point
    pause(page, 0.4)
    evening.tap(page, point)
    assert evening.entries()[-1] == "bt draw tehran"
    assert not evening.hub.phone.table.opened


def test_a_double_tap_draws_one_dealt_card_but_deliberate_repeats_are_quick(evening):
    evening.begin(HIS_TURN, dealt=["infection"])
    page = evening.pair()
    point = evening.touch(page, key("verb:bt draw"))
    for _ in range(3):
        pause(page, 0.2)
        evening.tap(page, point)
    assert len(evening.client.referee.state.bt.hand) == 2
    pause(page, 0.35)
    evening.tap(page, point)
    assert len(evening.client.referee.state.bt.hand) == 3


def test_a_control_that_has_just_appeared_or_moved_ignores_a_tap(evening):
    evening.begin(HIS_TURN)
    page = evening.pair()
    before = evening.entries()

    # Cancel appears where Actions was, and the other way around.
    point = evening.touch(page, key("actions"))
    evening.tap(page, point)
    assert page.inner_text("#headline") == "Your actions"
    evening.tap(page, evening.touch(page, key("cancel")))
    assert page.inner_text("#headline") == "Hidden, with 2 actions and a free drive"

    for scroll in ("scrollBy(0, 20)", "document.getElementById('scroller').scrollBy(20, 0)"):
        pause(page)
        page.evaluate(scroll)
        page.evaluate(NEXT_FRAME)
        assert reachable(page, city("algiers"))
        evening.tap(page, center(page, city("algiers")))

    # The finger comes down on the cover, and the second tap falls on what was beneath.
    beneath = center(page, key("do:bt infect"))
    evening.tap(page, evening.touch(page, "#hide"))
    assert page.is_visible("#cover")
    pause(page)
    evening.tap(page, beneath)
    assert not page.is_visible("#cover")
    evening.tap(page, beneath)
    assert evening.entries() == before

    # A drive centers the map anew.
    evening.touch(page, city("algiers"))
    pause(page, 0.4)
    assert reachable(page, city("istanbul"))
    evening.tap(page, center(page, city("istanbul")))
    assert evening.entries()[len(before) :] == ["bt drive algiers"]
    pause(page, 0.35)
    evening.tap(page, center(page, city("istanbul")))
    assert evening.entries()[len(before) :] == ["bt drive algiers", "bt drive istanbul"]


def test_choices_keep_their_places_within_a_step(evening):
    evening.begin(f"{GAME}; set pawn bt cairo; set hand bt paris lima tokyo; set turn bt")
    page = evening.pair()
    lasting = [key("pick:lima"), key("pick:tokyo"), key("actions"), key("do:bt end"), "#undo", city("riyadh")]
    places = [center(page, each) for each in lasting]
    draw = center(page, key("verb:bt draw"))
    evening.photograph(page, "turn")

    evening.touch(page, city("tehran"))
    assert page.inner_text("#notice")
    assert [center(page, each) for each in lasting] == places
    evening.touch(page, key("do:bt infect"))
    assert not page.locator(key("do:bt infect")).count()
    assert center(page, key("verb:bt draw")) == draw
    evening.touch(page, key("pick:paris"), key("verb:bt infect"))
    assert not page.locator(key("pick:paris")).count()
    assert [center(page, each) for each in lasting] == places
    evening.photograph(page, "places-kept")


def test_a_question_or_refusal_is_on_the_screen_wherever_the_page_is_scrolled(evening):
    evening.begin(f"{GAME}; set pawn bt cairo; set hand bt cairo paris lima tokyo essen ho-chi-minh-city; set turn bt")
    page = evening.pair()

    def always_shown(*selectors):
        for top in (0, 150, 10_000):
            page.evaluate(f"scrollTo(0, {top})")
            for selector in selectors:
                box = page.locator(selector).bounding_box()
                assert reachable(page, selector) and 0 <= box["y"] <= 640 - box["height"], (selector, top)
        assert page.evaluate("scrollY") > 150

    evening.touch(page, key("pick:cairo"), key("verb:bt charter"), key("cancel"), city("tokyo"))
    assert page.inner_text("#headline") == "Spend a card to reach Tokyo?"
    evening.photograph(page, "question")
    always_shown("#headline", "#answers button:first-child", "#answers button:last-child", key("cancel"))
    evening.photograph(page, "question-scrolled")

    evening.touch(page, key("cancel"), key("actions"), key("verb:bt escape"))
    assert page.inner_text("#notice")
    always_shown("#headline", "#notice")
    evening.photograph(page, "refusal-scrolled")

    evening.touch(page, key("cancel"), key("verb:bt draw"), city("tehran"), key("verb:bt draw"), city("moscow"))
    assert page.inner_text("#headline") == "Discard a card: you may hold 7"
    always_shown("#headline", "#answers button:first-child", "#answers button:last-child")
    evening.photograph(page, "discard")


def test_every_city_takes_its_own_taps_among_pawns_and_cubes(evening):
    names = "; ".join(f"name p{seat} Wolfgang{seat}" for seat in (1, 2, 3, 4))
    pawns = "; ".join(f"set pawn p{seat} hong-kong" for seat in (1, 2, 3, 4))
    game = "game roles=medic,scientist,researcher,dispatcher with=bio-terrorist"
    evening.begin(f"{game}; {names}; position; {pawns}; set pawn bt delhi; set turn bt")
    page = evening.pair()
    evening.touch(page, city("kolkata"))
    assert evening.entries()[-1] == "bt drive kolkata"

    # No game has pieces enough to crowd all cities at once, so the page draws a view with more.
    taken = page.evaluate("""() => {
        const crowd = view.cities["hong-kong"].pawns;
        for (const city of Object.values(view.cities)) {
            const cubes = {blue: 3, yellow: 3, black: 3, red: 3, purple: 3};
            Object.assign(city, {pawns: crowd, station: true, cubes});
        }
        draw();
        const taken = {};
        for (const id of Object.keys(view.cities)) {
            const reach = document.querySelector(`[data-city="${id}"] .reach`);
            reach.scrollIntoView({block: "center", inline: "center"});
            const box = reach.getBoundingClientRect();
            const name = document.querySelector(`[data-drawing="${id}"] text:not([class])`);
            const at = (box, x, y) => {
                const hit = document.elementFromPoint(box.x + box.width / 2 + x, box.y + box.height / 2 + y);
                return hit.parentNode.dataset.city || hit.parentNode.dataset.drawing;
            };
            const hits = [-14, 0, 14].flatMap((x) => [-14, 0, 14].map((y) => at(box, x, y)));
            taken[id] = [...new Set([...hits, at(name.getBoundingClientRect(), 0, 0)])];
        }
        return taken;
    }""")
    assert taken == {name: [name] for name in CITIES}


def test_a_tap_made_without_a_connection_is_never_played(evening, monkeypatch):
    evening.begin(HIS_TURN)
    page = evening.pair()
    before, infect = evening.entries(), center(page, key("do:bt infect"))

    evening.finger.leave()
    page.wait_for_selector("#link")
    pause(page)
    page.touchscreen.tap(*infect)
    page.screenshot(path=evening.shots / "phone-reconnecting.png")
    evening.start()
    evening.wait(lambda: not page.is_visible("#link"))

    # The connection looks open, and dies with the tap in it.
    page.evaluate("() => { line.send = () => line.close() }")
    evening.touch(page, key("do:bt infect"))
    evening.reads(page, "#notice", "was not played")
    assert evening.entries() == before

    # The network stalls, and delivers the tap a minute later.
    monkeypatch.setattr(phone, "monotonic", lambda: time.monotonic() + 90)
    evening.touch(page, key("do:bt infect"))
    evening.reads(page, "#notice", "was not played")
    assert evening.entries() == before

    evening.touch(page, key("do:bt infect"))
    assert evening.entries() == [*before, "bt infect"]
    assert not page.is_visible("#notice")
    assert page.errors == []


def test_an_infection_that_he_undoes_after_his_turn_is_taken_off_the_board(evening):
    evening.begin(HIS_TURN)
    page = evening.pair()
    evening.touch(page, key("do:bt infect"), key("do:bt end"), key("confirm"))
    assert "Put 1 purple on Cairo." in evening.finger.texts()
    evening.touch(page, "#undo", "#undo")
    assert evening.client.table.state.cubes_at("cairo", "purple") == 0
    assert any("Cairo now has 0 purple" in text for text in evening.finger.texts()), evening.finger.texts()
