from tools.touching import GAME, await_text, screen, taps

# No epidemic is left, and the top four infection cards are known.
KNOWN = f"{GAME}; set epidemics 4; set player-deck 10; set infection-top lima paris cairo tokyo; set cubes paris blue 3"
HUNT = """game roles=medic,scientist with=bio-terrorist; position; set pawn bt santiago
p1 end; draw lima tokyo; infect paris; infect cairo; bt infect; bt drive lima; bt end"""


def figures(finger, taps_before, awaited):
    """The numbers that an overlay writes on the map."""
    await_text(taps(finger, taps_before), awaited)
    return sorted(mark.text for mark in finger.scene().content.main.overlay.marks)


def test_the_odds_show_infections_then_outbreaks_then_nothing(app):
    finger = app(KNOWN)
    await_text(taps(finger, "odds"), "Infected this turn")
    assert "5 turns left" in screen(finger)
    assert "Outbreak this turn" in screen(taps(finger, "odds"))
    assert "turns left" not in screen(taps(finger, "odds"))


def test_the_odds_on_the_map_are_those_of_the_known_cards(app):
    finger = app(KNOWN)
    # Four epidemics have put the infection rate at 3, so three of the four cards come up.
    assert figures(finger, "odds", "5 turns left") == ["75%"] * 4
    assert figures(finger, "odds", "Outbreak this turn") == ["75%"]


def test_purists_see_no_odds_and_no_warnings(app):
    finger = app(f"{GAME}; set player-deck 3")
    assert "%" in screen(finger)
    assert "Too few player cards" in screen(finger)
    taps(finger, "menu settings switch:odds switch:warnings close close")
    assert not finger.button("odds")
    assert "%" not in screen(finger)
    assert "Too few" not in screen(finger)


def test_a_supply_that_runs_low_is_warned_of(app):
    cities = ("paris", "essen", "milan", "london", "madrid", "chicago", "montreal")
    assert "Only 3 blue cubes are left" in screen(app(GAME + "".join(f"; set cubes {c} blue 3" for c in cities)))


def test_the_map_of_where_he_could_be_can_be_shown_and_switched_off(app):
    finger = app(HUNT)
    await_text(taps(finger, "whereabouts"), "Terrorist is in one of")
    taps(finger, "menu settings switch:whereabouts close close")
    assert not finger.button("whereabouts")
    assert "Terrorist is in" not in screen(finger)


JOINED = "game roles=medic,scientist,researcher boxes=base; position; set epidemics 3; set player-deck 18"


def test_a_joined_game_gets_its_epidemic_odds_from_the_piles(app):
    # 44 cards made four piles of 11 and an epidemic, so the next 6 cards have none.
    assert "Epidemic: 0%" in app(JOINED).texts()


def test_odds_are_marked_as_a_guess_until_the_check_learns_the_top(app):
    finger = app(JOINED)
    assert figures(finger, "odds", "≈ order not known") == [] and "48 others: ≈6% each" in screen(finger)
    assert "Epidemic: 0%" in screen(finger)
    assert "top of the deck is not known" in screen(taps(finger, "odds odds cards tab:Infection_discard"))
    taps(finger, "close menu check " + "next " * 7)
    assert {"What lies on top of the infection deck?", "We don't know"} <= set(finger.texts())
    taps(finger, "verb:set_infection-top pick:lima pick:paris pick:cairo pick:tokyo done no-stack")
    assert "It matches" in finger.texts()
    assert figures(finger, "next next odds", "Infected this turn") == ["75%"] * 4
    assert "≈" not in screen(finger)


def test_epidemic_odds_are_marked_once_the_piles_have_proved_wrong(app):
    finger = app(f"{JOINED}; mixed player")
    assert "Epidemic: ≈11%" in finger.texts()
    assert "piles are not known" in screen(taps(finger, "cards tab:Player_discard"))
