"""A game that follows only the cards, on the screens."""

import random

import pytest

from companion.demo.cards_only import CardsPlayer
from companion.demo.forms import PIN
from companion.referee.report import epidemic_odds
from companion.rules.model.level import Level
from companion.rules.play.game import Options
from companion.scene.decks import Decks
from companion.text import title
from tools import bot
from tools.cameras.tabletop import MIDDLE, Tabletop, fan
from tools.cards_only import cards_only
from tools.invariants import cast
from tools.tables import NINE, SETUP, referee_for
from tools.touching import double_tap, screen, since, state_of, taps

GAME = "game roles=medic,scientist track=cards {}; name p1 Ana; name p2 Ben; " + SETUP
STARTED = GAME.format("boxes=base") + "; first p1"
STACKED = f"{STARTED}; draw ? epidemic; bottom lagos; intensify; infect paris; infect lima"
HUNT = GAME.format("with=bio-terrorist") + "; deal bt moscow tehran; first p1; bt start moscow"
UNLOCK = " ".join(f"pin:{digit}" for digit in PIN)


def layers(user):
    decks = user.scene().content.main
    return {layer.name: (sorted(card.label for card in layer.cards), layer.note) for layer in decks.layers}


def play(user, challenges, players, *, scanning):
    seed = f"{challenges}{players}"
    full = list(bot.play(Options(cast(challenges, players, seed), 5, challenges=challenges), seed, 0.1))
    player = CardsPlayer(user, scanning=scanning)
    player.play(cards_only([entry for entry, _ in full]))
    player.watch_the_ending()
    end, wanted = player.state, full[-1][1]
    assert (end.result, end.epidemics, end.infection_deck) == (wanted.result, wanted.epidemics, wanted.infection_deck)
    return end


@pytest.mark.parametrize("scanning", [True, False])
def test_a_whole_game_by_real_touches(app, scanning):
    finger = app()
    end = play(finger, (), 3, scanning=scanning)
    assert not scanning or finger.taps <= 15 + end.turns / 2


@pytest.mark.parametrize(
    ("challenges", "players"),
    [
        (("mutation", "virulent-strain"), 4),
        (("worldwide-panic",), 2),
        (("team",), 4),
        (("solo",), 1),
        (("lab",), 2),
        (("bio-terrorist",), 2),
    ],
    ids=str,
)
def test_a_whole_game_of_each_challenge(user_at, challenges, players):
    user = user_at()
    end = play(user, challenges, players, scanning=True)
    assert end.lab or end.terrorist or user.taps <= 15 + end.turns / 2


def test_the_layers_name_their_cards_and_chances(user_at):
    found = layers(user_at(STACKED))
    assert found["On top"] == (
        ["Cairo", "Delhi", "Essen", "Lagos", "Miami", "Osaka", "Sydney", "Tokyo"],
        "8 cards · each 12% to be next · 25% in the next 2",
    )
    assert found["Never seen"][1] == "38 cards · each 3% to be the bottom card"
    assert found["Discards"][0] == ["Lima", "Paris"]


def test_no_chance_is_given_for_cards_that_the_shuffle_will_cover(user_at):
    assert "next" not in layers(user_at(f"{STARTED}; draw ? epidemic; bottom lagos"))["Never seen"][1]


def test_a_full_game_has_the_same_picture_one_tap_away(user_at):
    user = user_at("game roles=medic,scientist; position; set infection-top paris lima")
    (decks,) = taps(user, "decks").scene().content.body
    assert isinstance(decks, Decks) and [card.label for card in decks.layers[0].cards] == ["Paris", "Lima"]


def test_an_infection_card_is_one_tap_and_one_undo(app):
    finger = app(STACKED)
    made = since(finger)
    double_tap(finger, "pick:tokyo")
    assert made() == ["draw ? ?", "infect tokyo"] and "Ben infects: card 2 of 2" in screen(finger)
    taps(finger, "undo")
    assert made() == []


def test_the_cards_keep_their_places_while_the_first_nine_are_drawn(app):
    finger = app("game roles=medic,scientist track=cards")
    taps(finger, "next next")
    place = finger.button("pick:seoul").box
    for city in NINE[:-1]:
        taps(finger, f"pick:{city}")
        assert finger.button("pick:seoul").box == place, city


def test_a_quiet_night_is_one_tap_away_and_infects_nothing(user_at):
    user = taps(user_at(STACKED), "verb:event_one-quiet-night")
    if user.sees("confirm"):
        taps(user, "confirm")
    assert user.scene().content.instruction.headline == "Ben draws, and infects nothing"
    state = state_of(taps(user, "pick:tokyo"))
    assert (state.turn, state.awaiting, len(state.infection_discard)) == ("p1", "infect", 3)


def test_a_missed_turn_is_put_right_from_the_wrong_name(user_at):
    user = taps(user_at(STACKED), "player missed pick:tokyo pick:osaka done")
    state = state_of(user)
    # 53 cards, less the hands, with 4 epidemics, and two draws.
    assert (state.turn, state.player_deck.size) == ("p1", 53 - 8 + 4 - 4)
    assert sorted(state.infection_discard) == ["lima", "osaka", "paris", "tokyo"] and state.infection_deck.is_known


def test_a_bottom_card_gives_away_an_epidemic_that_was_not_entered(user_at):
    user = user_at("game roles=medic,scientist track=cards; position; set infection-top paris lima")
    taps(user, "more-choices other pick:moscow")
    assert user.client.refused
    state = state_of(taps(user, "overrule epidemic"))
    assert (state.epidemics, state.awaiting, state.infection_discard) == (1, "intensify", ("moscow",))


def test_player_cards_under_the_camera_change_nothing(app):
    finger = app(STACKED)
    camera, made = Tabletop(finger), since(finger)
    camera.put_down(4, "player-tokyo", "player-lima").put_down(4, "player-forecast").put_down(4, "player-airlift")
    assert made() == [] and not finger.client.refused


def test_a_glimpsed_card_does_not_count_and_a_resting_one_does(app):
    finger = app(STACKED)
    camera, made = Tabletop(finger), since(finger)
    camera.put_down(0.6, "infection-tokyo")
    assert made() == []
    camera.put_down(2, "infection-tokyo", "infection-osaka")
    assert sorted(made()) == ["draw ? ?", "infect osaka", "infect tokyo"]


def test_an_epidemic_counts_once_and_the_shuffle_counts_nothing(app):
    finger = app(STARTED)
    camera, made = Tabletop(finger), since(finger)
    camera.put_down(2, "player-epidemic-1").put_down(2, "player-epidemic-1").put_down(2, "infection-lagos")
    camera.film(0.6, fan(["infection-paris", "infection-lima"], MIDDLE[0])).put_down(3, "infection-lagos")
    assert made() == ["draw ? epidemic", "bottom lagos"]


@pytest.mark.parametrize("dealt", [["infection"], ["player"], ["player", "infection"]], ids=str)
def test_the_app_deals_a_whole_game(user_at, dealt):
    user, chance = user_at("game roles=medic,scientist track=cards with=mutation", dealt=dealt), random.Random(0)
    onward = ("next", "deal", "pick:p1", "do:intensify", "pick:p2", "done")
    while not state_of(user).turns or state_of(user).player_deck.size > 1:
        cards = [choice.key for choice in user.client.table.prompt().layers or ()]
        if "player" not in dealt and epidemic_odds(state_of(user)) == 1 and user.sees("pick:epidemic"):
            user.tap("pick:epidemic")
        else:
            user.tap(next((key for key in (*onward, "plain") if user.sees(key)), None) or chance.choice(cards))
        assert not user.client.refused
    # The last card is never drawn, and may be the fourth epidemic.
    assert state_of(user).epidemics >= 3


def test_an_ending_counts_in_the_logbook(user_at):
    user = taps(user_at(STACKED), "ending won menu logbook")
    assert state_of(user).result == "win" and "1 of 1" in str(user.scene())


@pytest.mark.parametrize("keys", ["ending won", "more-choices capture confirm", "more-choices cures eradicated:purple"])
def test_what_shows_his_secrets_takes_his_pin(user_at, keys):
    user = taps(user_at(HUNT), f"pick:lagos pick:seoul private {UNLOCK} {UNLOCK} do:bt_end confirm")
    made = since(user)
    taps(user, keys)
    assert made() == [] and user.sees("pin:0")
    taps(user, UNLOCK)
    assert len(made()) == 1


def test_a_game_drops_to_cards_and_rises_again(user_at):
    user = user_at("game roles=medic,scientist; position; set cubes paris blue 2; p1 drive miami")
    taps(user, "menu level level:cards pick:lima pick:tokyo menu level level:actions")
    state = state_of(user)
    assert (state.level, state.turn, user.client.table.checking) == (Level.ACTIONS, "p2", 0)
    assert (state.cubes_at("paris", "blue"), state.pawns["p1"]) == (2, "miami")


def test_joining_asks_nothing_about_the_board(user_at):
    user = taps(user_at(), "join level:cards next role:p1 pick:medic role:p2 pick:scientist next")
    asked = set()
    while user.client.table.checking is not None:
        asked |= {choice.key for choice in user.client.table.prompt().choices() if choice.key.startswith("verb:")}
        taps(user, "next")
    assert asked == {f"verb:set {fact}" for fact in ("epidemics", "player-deck", "turn", "infection-discard")}


@pytest.mark.parametrize(("step", "card"), [("", "forecast"), ("; intensify", "resilient-population")])
def test_a_scanned_event_that_cannot_be_played_is_refused(user_at, step, card):
    user = user_at(f"{STARTED}; draw ? epidemic; bottom lagos{step}")
    made = since(user)
    user.beep(f"player-{card}")
    assert user.client.refused and made() == []


def test_an_event_that_is_scanned_twice_is_played_once(user_at):
    user = user_at(STACKED)
    made = since(user)
    user.beep("player-one-quiet-night")
    user.beep("player-one-quiet-night")
    assert made() == ["p2 event one-quiet-night"]


def test_the_players_are_told_what_the_app_deals(app):
    finger = app("game roles=medic,scientist track=cards with=worldwide-panic", dealt=["infection"])
    cities = [title(card) for card in state_of(taps(finger, "next next deal")).infection_discard[2:]]
    assert f"2 cubes each: {cities[3]}, {cities[4]} and {cities[5]}." in screen(finger)
    assert f"Infect {cities[6]} with 3 purple." in screen(finger)
    last = state_of(taps(finger, "next pick:p1 plain")).infection_discard[-1]
    assert title(last) in finger.scene().content.instruction.headline


def test_a_hand_over_the_limit_is_pointed_out_until_it_is_not(user_at):
    hand = "set hand p1 paris lima tokyo cairo miami delhi osaka essen"
    user = user_at(f"game roles=medic,scientist track=cards; position; {hand}", dealt=["player"])
    assert "must discard 1 card" in str(user.scene())
    assert "must discard" not in str(taps(user, "pick:paris spend").scene())


def test_cubes_that_depend_on_the_board_are_mentioned(user_at):
    started = GAME.format("with=virulent-strain,mutation") + "; first p1"
    user = taps(user_at(f"{started}; draw ? chronic-effect; bottom lagos; strain blue; intensify"), "pick:paris")
    assert "Infect Paris with 1 blue, or 2 if it has none." in str(user.scene())
    assert "also gets 1 purple" in str(user.scene())


def test_a_missed_turn_takes_its_cards_before_the_bio_terrorist_plays(user_at):
    state = state_of(taps(user_at(HUNT), "more-choices missed pick:lagos pick:seoul done"))
    assert state.turn == "bt" and state.infection_discard[-2:] == ("lagos", "seoul")


def test_a_team_s_turn_has_both_draws_and_can_be_missed_whole(user_at):
    user = user_at(f"game roles=medic,scientist,pilot,archivist track=cards with=team; {SETUP}; first t1")
    # Two of the top pile's 14 cards: 48 cities and 8 events, less the hands, in 4 piles with an epidemic and a Bonus.
    assert user.scene().content.main.player.figure == "14%"
    assert state_of(taps(user, "more-choices missed done")).turn == "p3"


def test_no_turn_is_missed_while_the_app_deals(user_at):
    assert not taps(user_at(STARTED, dealt=["player"]), "more-choices").sees("missed")


def test_undo_in_the_lab_takes_back_a_sample(user_at):
    user = user_at("game roles=medic,scientist track=cards with=lab; position")
    made = since(user)
    taps(user, "lab sample:blue sample:red undo sample:black")
    assert made() == ["sampled blue sample-1", "sampled black sample-1"]


def test_anyone_may_start_after_a_drop_amid_the_deals(user_at):
    user = user_at(f"game roles=medic,scientist; {SETUP}; deal p1 chicago seoul airlift moscow; track cards")
    assert user.sees("pick:p1") and user.sees("pick:p2")


def test_a_mutation_event_comes_first_even_if_it_is_named_second(user_at):
    user = user_at(GAME.format("with=mutation") + "; first p1")
    taps(user, "pick:epidemic kind:mutation pick:the-mutation-threatens")
    assert "breaks out if it had any of that color" not in str(user.scene())
    assert "Infect Lagos with 3 purple." in str(taps(user, "pick:lagos").scene())
    state = state_of(taps(user, "pick:seoul do:intensify"))
    assert {"lagos", "seoul"} <= set(state.infection_deck.groups[0].cards)


def test_the_demo_draws_a_pile_s_last_two_cards(user_at):
    record = GAME.format("with=mutation epidemics=7") + "; first p1"
    for cities in (("lagos", "seoul"), ("milan", "madrid"), ("bogota", "tehran")):
        record += "; draw ? ?; infect {}; infect {}".format(*cities)
    entries = referee_for(f"{record}; draw epidemic the-mutation-threatens; bottom moscow").entries
    player = CardsPlayer(user_at(), scanning=True)
    player.play(entries)
    assert (player.state.epidemics, player.state.awaiting) == (1, "bottom")
