"""The pages of setup that give instructions and need no card."""

from functools import partial

from companion.record.progress import Bookmark
from companion.rules import Entry, State
from companion.rules.model.cities import CITIES, COLORS, START
from companion.rules.model.happenings import Kind
from companion.rules.model.seats import CDC
from companion.rules.model.state import CUBES
from companion.rules.play.engine import legal_uses
from companion.rules.play.event import EVENTS
from companion.rules.play.setup import SetupInfection, largest_city
from companion.rules.play.verb import VERBS
from companion.table.play import checking
from companion.table.play.drawing import DrawingCards
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import Mode, ScannedCard, SharedTable
from companion.text import N_, color_name, listing, rate_space, say, title, titles, tr, who


def pages(state: State) -> tuple[str, ...]:
    """The pages to be read before the present step's entry."""
    if state.step == SetupInfection(1):
        return "roles", "pieces"
    return ("piles",) if state.awaiting == "first" and state.board else ()


class SetupInstructions(Mode):
    table: SharedTable

    def __init__(self, table: SharedTable, page: int) -> None:
        super().__init__(table)
        self.page = page

    def prompt(self) -> Prompt:
        table, kind = self.table, pages(self.state)[self.page]
        onward = Choice("next", tr("Next"), partial(table.sight.mark, Bookmark(page=self.page + 1)), primary=True)
        if kind == "roles":
            prompt = Prompt(tr("Take your role cards and pawns"), page=WholePage(kind), buttons=[onward])
        elif kind == "pieces":
            join = Choice("do:position", tr("Join a game under way"), partial(checking.join, table))
            prompt = Prompt(tr("Lay out the game"), page=WholePage(kind, self._pieces()), buttons=[join, onward])
        else:
            return self._first()
        if "infection" not in table.sight.dealt:
            prompt.detail = tr("With a camera, just show the first infection card.")
        return prompt

    def _pieces(self) -> list[str]:
        state, dealt = self.state, self.table.sight.dealt
        in_boxes = sum(map(state.has, EVENTS.values()))
        used = state.player_deck.events
        if state.chosen_events:
            events = titles(state.chosen_events)
        elif used == in_boxes:
            events = tr("all {used} events", used=used)
        else:
            events = tr("{used} of the {total} events, drawn unseen", used=used, total=in_boxes)
        if state.teams:
            station = tr("Put a research station in {city}.", city=title(START))
        else:
            station = tr("Put a research station and every pawn in {city}.", city=title(START))
        markers = tr(
            "Put the outbreak marker on 0, and the infection rate marker on {space}.",
            space=rate_space(state.rate_marker),
        )
        if "infection" in dealt:
            infection = N_("Infection deck: the {cities} cities, dealt by the app. Leave the cards in the box.")
        else:
            infection = N_("Infection deck: the {cities} cities, shuffled.")
        if CDC in state.hands and "player" not in dealt:
            player = N_("Player deck: the {cities} cities, shuffled. Keep {epidemics} epidemics and {events} aside.")
        elif "player" in dealt:
            player = N_("Player deck: the {cities} cities and {events}, dealt by the app. Leave the cards in the box.")
        else:
            player = N_("Player deck: the {cities} cities and {events}, shuffled. Keep {epidemics} epidemics aside.")
        lines = [
            f"{station} {markers}",
            tr(
                "Set out {cubes} cubes each of {colors}, with their cure markers.",
                cubes=CUBES,
                colors=listing(map(color_name, COLORS)),
            ),
            tr(infection, cities=len(CITIES)),
            tr(player, cities=len(CITIES), events=events, epidemics=state.difficulty),
        ]
        notes = (note for challenge in state.challenges for note in challenge.setup_notes(state))
        own = [say(text) for deck, text in notes if deck not in dealt]
        if (banned := [unit for unit in state.without if unit in EVENTS]) and "player" not in dealt:
            own.append(tr("Leave these events in the box: {events}.", events=titles(banned)))
        return [*lines[:-1], *own, lines[-1]]

    def _stacking(self) -> list[str]:
        deck, happenings = self.state.player_deck, self.table.sight.last.happenings
        lines = [say(happening, self.state) for happening in happenings if happening.kind == Kind.CHORE]
        cards = deck.size - deck.epidemics - deck.bonuses
        lines.append(tr("Cut the {cards} cards into {piles} piles of these sizes.", cards=cards, piles=len(deck.piles)))
        if deck.bonuses:
            lines.append(tr("Shuffle one epidemic and one Bonus card into each pile. Pile 1 goes on top."))
        else:
            lines.append(tr("Shuffle one epidemic into each pile. Pile 1 goes on top."))
        return lines

    def _first(self) -> Prompt:
        """The last page: the epidemic piles, and a button for each player who may start."""
        state, table = self.state, self.table
        entries = list(legal_uses(state, VERBS["first"]))
        buttons = [
            Choice(
                f"pick:{entry.args[0]}",
                tr("{player} starts", player=who(state, entry.args[0])),
                partial(table.enter, entry),
                primary=not state.teams,
            )
            for entry in entries
        ]
        if state.teams:
            buttons.append(Choice("lot", tr("At random"), partial(table.enter, table.sight.lot(entries)), primary=True))
        why = self._why_first([entry.args[0] for entry in entries])
        if "player" in table.sight.dealt:
            # The map stays in view, with the list of what has just been dealt.
            return Prompt(tr("The app has stacked the player deck"), why, buttons=buttons)
        return Prompt(tr("Stack the player deck"), page=WholePage("piles", [*self._stacking(), why]), buttons=buttons)

    def _why_first(self, seats: list[str]) -> str:
        state = self.state
        if state.teams:
            return tr("Decide which team begins.")
        if CDC in state.hands:
            return tr("You play first, and the CDC has one action after each of your turns.")
        if not (city := largest_city(state, seats[0])):
            return tr("Nobody holds a city, so choose who starts.")
        players = listing((who(state, seat) for seat in seats), "or")
        if len(seats) > 1:
            return tr("{players} starts: their most populous cities tie.", players=players)
        if state.hidden_hands:
            return tr("{player} holds the most populous city, and starts.", player=players)
        return tr("{player} holds the most populous city, {city}, and starts.", player=players, city=title(city))

    def scan(self, shown: ScannedCard) -> bool:
        if self.state.awaiting != "infect" or shown.deck != "infection":
            return False
        return DrawingCards(self.table, Entry("infect")).scan(shown)
