"""Share Knowledge, in both directions."""

from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import Power, State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.hands import hand_over, need_city_card
from companion.rules.play.verb import Action, make_entry


def players_with(state: State, seat: str) -> list[str]:
    """Return the other players in a player's city, or all of them when the table is overruling."""
    here = state.pawns[seat]
    others = []
    for other, city in state.pawns.items():
        if other != seat and (city == here or state.overruling):
            others.append(other)
    return others


def check_together(state: State, seat: str, other: str, what: Phrase) -> None:
    if other == seat:
        raise Refusal("takes-two-players", Message("{subject} takes two players.", subject=what))
    if state.pawns[other] != state.pawns[seat]:
        player, city, other_city = state.player(seat), state.pawns[seat], state.pawns[other]
        forbid(
            state,
            "same-city",
            Message(
                "{subject} needs both players in one city; "
                "{player} is in {city} and {other_player} is in {other_city}.",
                subject=what,
                player=player,
                city=Title(city),
                other_player=state.player(other),
                other_city=Title(other_city),
            ),
        )


def _gives_any_card(state: State, seat: str) -> bool:
    for power in state.powers_with[Power.gives_any_card]:  # noqa: SIM110 (any is slower)
        if power.gives_any_card(seat):
            return True
    return False


class Share(Action):
    hint = N_("Meet in a city and pass that city's card.")
    exact = True

    def giver_and_taker(self, seat: str, other: str) -> tuple[str, str]:
        raise NotImplementedError

    def offered(self, state: State, seat: str) -> bool:
        return len(state.roles) > 1 and super().offered(state, seat)

    def parties(self, entry: Entry) -> tuple[str, str]:
        return self.giver_and_taker(entry.seat, entry.option(self.slots[1].key))

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        found: list[Entry] = []
        here = state.pawns[seat]
        for other in players_with(state, seat):
            giver, taker = self.giver_and_taker(seat, other)
            if state.overruling or _gives_any_card(state, giver):
                cards = state.city_cards(giver)
                if state.overruling and here not in (*cards, *state.hands[taker]):
                    cards.append(here)
            elif here in state.hands[giver]:
                cards = [here]
            else:
                continue
            found += [make_entry(self.name, seat, (card,), ((self.slots[1].key, other),)) for card in cards]
        return found

    def check(self, state: State, entry: Entry) -> None:
        (giver, taker), card = self.parties(entry), entry.args[0]
        check_together(state, giver, taker, Message("Share Knowledge"))
        need_city_card(state, giver, card)
        here = state.pawns[giver]
        if card != here and not _gives_any_card(state, giver):
            forbid(
                state,
                "share-city-card",
                Message("In {city} only the {city} card can be shared, unless the Researcher gives.", city=Title(here)),
            )

    def perform(self, state: State, entry: Entry) -> None:
        hand_over(state, *self.parties(entry), entry.args[0])


class Give(Share):
    name = "give"
    label = N_("Give a card")
    slots = (Slot("card", N_("Give which card?")), Slot("seat", N_("Give it to whom?"), key="to"))

    def giver_and_taker(self, seat: str, other: str) -> tuple[str, str]:
        return seat, other


class Take(Share):
    name = "take"
    label = N_("Take a card")
    slots = (Slot("card", N_("Take which card?")), Slot("seat", N_("Take it from whom?"), key="from"))

    def giver_and_taker(self, seat: str, other: str) -> tuple[str, str]:
        return other, seat
