"""The last pages of setup at the level of cards: the cubes, the hands, the piles and who starts."""

from functools import partial

from companion.record.progress import Bookmark
from companion.rules import Entry
from companion.rules.challenges.solo import FACE_UP, MOST_OF_A_COLOR
from companion.rules.model.cities import CITIES, PURPLE
from companion.rules.model.happenings import Note
from companion.rules.play.setup import HAND_SIZES, SETUP_CUBES
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.setup.stacking import first_sequence_card, stacking
from companion.table.table import Mode
from companion.text import N_, count, say, titles, tr, trn, who


class Starting(Mode):
    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        if "infection" in table.sight.dealt and not (table.sight.bookmark.page or any(state.hands.values())):
            onward = Choice("next", tr("Next"), partial(table.sight.mark, Bookmark(page=1)), primary=True)
            page = WholePage("cubes", self._cubes())
            return Prompt(tr("The board starts with these cubes"), page=page, buttons=[onward])
        sequence = first_sequence_card(state, table.sight.dealt)
        if "player" not in table.sight.dealt:
            page = WholePage("piles", [*sequence, *self._by_hand()])
            prompt = Prompt(tr("Deal the hands, and stack the player deck"), page=page)
        elif all(state.hands.values()):
            page = WholePage("dealing", [*sequence, *self._hands()])
            prompt = Prompt(tr("The app has stacked the player deck"), page=page)
        else:
            deal = Choice("deal", tr("Deal"), self._deal, primary=True)
            lines = [tr("The app deals the hands, and keeps them on the screen.")]
            return Prompt(tr("Deal the hands"), page=WholePage("dealing", lines), buttons=[deal])
        entries = table.sight.first_players()
        for entry in entries:
            name = who(state, entry.args[0])
            label = tr("{player} starts", player=name) if len(entries) <= 3 else name
            prompt.buttons.append(
                Choice(f"pick:{entry.args[0]}", label, partial(table.enter, entry), primary=len(entries) == 1)
            )
        return prompt

    def _cubes(self) -> list[str]:
        """What the nine cards ask for. Nobody has seen them, if the app dealt them."""
        state = self.state
        cities: dict[int, list[str]] = {}
        for cubes, city in zip(SETUP_CUBES, (card for card in state.infection_discard if card in CITIES), strict=False):
            cities.setdefault(cubes, []).append(city)
        lines = [
            trn("{n} cube each: {cities}.", "{n} cubes each: {cities}.", cubes, cities=titles(names))
            for cubes, names in cities.items()
        ]
        happenings = (each for move in self.table.sight.moves for each in move.happenings)
        purple = [say(each, state) for each in happenings if isinstance(each, Note) and each.color == PURPLE]
        return [*lines, " ".join(purple)] if purple else lines

    def _by_hand(self) -> list[str]:
        state, lines = self.state, []
        if state.solo:
            text = tr(
                "Turn {n} cities face up, with at most {most} of a color. Then shuffle the events in.",
                n=FACE_UP[state.difficulty],
                most=MOST_OF_A_COLOR,
            )
            lines.append(text)
        hands = (
            N_("Deal {n} cards to yourself, and {n} to the CDC.")
            if state.solo
            else N_("Deal {n} cards to each player.")
        )
        dealing = [tr(hands, n=HAND_SIZES[len(state.roles)])]
        if not (state.solo or state.teams):
            dealing.append(tr("Whoever holds the most populous city starts."))
        return [*lines, " ".join(dealing), *stacking(state)]

    def _hands(self) -> list[str]:
        state = self.state
        return [
            tr(
                "{player} was dealt {cards}.",
                player=who(state, seat),
                cards=count(len(hand), "card") if state.hides(seat) else titles(hand),
            )
            for seat, hand in state.hands.items()
        ]

    def _deal(self) -> None:
        state, table = self.state, self.table
        openings = [Entry("remove")] if state.solo and not state.player_discard else []
        openings += (Entry("deal", (seat,)) for seat, hand in state.hands.items() if not hand)
        for opening in openings:
            table.enter(opening.with_args(*table.sight.deal(opening)))
