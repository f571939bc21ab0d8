"""The last page of setup at the level of cards: the hands, the piles and who starts."""

from functools import partial

from companion.rules import Entry
from companion.rules.challenges.solo import FACE_UP, MOST_OF_A_COLOR
from companion.rules.model.resolved_cards import MUTATIONS
from companion.rules.play.engine import legal_uses
from companion.rules.play.setup import HAND_SIZES
from companion.rules.play.verb import VERBS
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import Mode
from companion.text import N_, count, titles, tr, who


class Starting(Mode):
    def prompt(self) -> Prompt:
        state, table = self.state, self.table
        if "player" not in table.sight.dealt:
            prompt = Prompt(tr("Deal the hands, and stack the player deck"), page=WholePage("piles", self._by_hand()))
        elif all(state.hands.values()):
            prompt = Prompt(tr("The app has stacked the player deck"), page=WholePage("piles", self._hands()))
        else:
            deal = Choice("deal", tr("Deal"), self._deal, primary=True)
            lines = [tr("The app deals the hands, and keeps them on the screen.")]
            return Prompt(tr("Deal the hands"), page=WholePage("pieces", lines), buttons=[deal])
        entries = list(legal_uses(state, VERBS["first"]))
        for entry in entries:
            name = who(state, entry.args[0])
            label = tr("{player} starts", player=name) if len(entries) <= 3 else name
            prompt.buttons.append(
                Choice(f"pick:{entry.args[0]}", label, partial(table.enter, entry), primary=len(entries) == 1)
            )
        return prompt

    def _by_hand(self) -> list[str]:
        state, deck, lines = self.state, self.state.player_deck, []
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
        lines.append(" ".join(dealing))
        if deck.cards.intersection(MUTATIONS):
            lines.append(tr("Now mix the {n} Mutation events into the player deck.", n=len(MUTATIONS)))
        cards = deck.size - deck.epidemics - deck.bonuses
        cutting = tr("Cut the {cards} cards into {piles} piles of these sizes.", cards=cards, piles=len(deck.piles))
        if deck.bonuses:
            shuffling = tr("Shuffle one epidemic and one Bonus card into each pile. Pile 1 goes on top.")
        else:
            shuffling = tr("Shuffle one epidemic into each pile. Pile 1 goes on top.")
        return [*lines, f"{cutting} {shuffling}"]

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
