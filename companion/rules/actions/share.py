"""Share Knowledge, in both directions."""

from collections.abc import Iterable

from companion.rules.model.entry import Entry
from companion.rules.model.message import N_, Message, Phrase
from companion.rules.model.refusal import Refusal
from companion.rules.model.slot import Slot
from companion.rules.model.state import State, forbid
from companion.rules.model.terms import Title
from companion.rules.play.hands import hand_over, need_city_card
from companion.rules.play.verb import Action


def companions(state: State, seat: str) -> list[str]:
    """The other players in a player's city, or all of them when the table is overruling."""
    here = state.pawns[seat]
    return [other for other, city in state.pawns.items() if other != seat and (city == here or state.overruling)]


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
    return any(power.gives_any_card(seat) for power in state.powers)


class Share(Action):
    hint = N_("Meet in a city and pass that city's card.")

    def parties(self, entry: Entry) -> tuple[str, str]:
        """The giver and the taker."""
        raise NotImplementedError

    def candidates(self, state: State, seat: str) -> Iterable[Entry]:
        for other in companions(state, seat):
            entry = Entry(self.name, (), seat, ((self.slots[1].key, other),))
            giver, taker = self.parties(entry)
            cards, here = state.city_cards(giver), state.pawns[seat]
            if not state.overruling and not _gives_any_card(state, giver):
                cards = [here] if here in cards else []
            elif state.overruling and here not in (*cards, *state.hands[taker]):
                cards.append(here)
            yield from map(entry.with_args, cards)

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

    def parties(self, entry: Entry) -> tuple[str, str]:
        return entry.seat, entry.option("to")


class Take(Share):
    name = "take"
    label = N_("Take a card")
    slots = (Slot("card", N_("Take which card?")), Slot("seat", N_("Take it from whom?"), key="from"))

    def parties(self, entry: Entry) -> tuple[str, str]:
        return entry.option("from"), entry.seat
