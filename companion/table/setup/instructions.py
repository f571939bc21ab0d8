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
from companion.table import solo
from companion.table.play import checking
from companion.table.play.drawing import DrawingCards
from companion.table.prompt import Choice, Prompt, WholePage
from companion.table.table import Mode, ScannedCard, SharedTable
from companion.table.teams import turns
from companion.text import N_, color_name, count, listing, rate_space, say, title, titles, tr, trc, who


def pages(state: State) -> tuple[str, ...]:
    """The pages to be read before the present step's entry."""
    if state.step == SetupInfection(1):
        return "roles", "pieces"
    return ("piles", "first") if state.awaiting == "first" and state.board else ()


class SetupInstructions(Mode):
    table: SharedTable

    def __init__(self, table: SharedTable, page: int) -> None:
        super().__init__(table)
        self.page = page

    def prompt(self) -> Prompt:
        table, kind = self.table, pages(self.state)[self.page]
        onward = Choice("next", tr("Next"), partial(table.sight.mark, Bookmark(page=self.page + 1)), primary=True)
        if kind == "roles":
            return Prompt(tr("Take your role cards and pawns"), page=WholePage(kind), buttons=[onward])
        if kind == "pieces":
            join = Choice("do:position", tr("Join a game under way"), partial(checking.join, table))
            return Prompt(tr("Lay out the game"), page=WholePage(kind, self._pieces()), buttons=[join, onward])
        if kind == "piles":
            by_app = "player" in table.sight.dealt
            headline = tr("The app has stacked the player deck") if by_app else tr("Stack the player deck")
            return Prompt(
                headline, page=WholePage(kind, self._hands() if by_app else self._stacking()), buttons=[onward]
            )
        return self._first()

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

    def _hands(self) -> list[str]:
        state = self.state
        return [
            tr(
                "{player} was dealt {cards}.",
                player=who(state, seat),
                cards=count(len(hand), "card") if state.hidden_hands else titles(hand),
            )
            for seat, hand in state.hands.items()
        ]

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
        state, table = self.state, self.table
        entries = list(legal_uses(state, VERBS["first"]))
        if state.teams:
            return turns.start_prompt(table, entries)
        if CDC in state.hands:
            return solo.start_prompt(table, entries[0])
        names = [who(state, entry.args[0]) for entry in entries]
        buttons = [
            Choice(
                f"pick:{entry.args[0]}", tr("{player} starts", player=name), partial(table.enter, entry), primary=True
            )
            for entry, name in zip(entries, names, strict=True)
        ]
        if city := largest_city(state, entries[0].args[0]):
            millions = f"{CITIES[city].population / 1e6:.1f}".replace(".", trc("decimal point", "."))
            why = tr("The most populous city in a hand has {millions} million people.", millions=millions)
        else:
            why = tr("Nobody holds a city.")
        if len(entries) > 1:
            return Prompt(
                tr("Choose who starts"), page=WholePage("first", [" ".join((why, tr("It is a tie.")))]), buttons=buttons
            )
        return Prompt(tr("{player} starts", player=names[0]), page=WholePage("first", [why]), buttons=buttons)

    def scan(self, shown: ScannedCard) -> bool:
        if self.state.awaiting != "infect" or shown.deck != "infection":
            return False
        return DrawingCards(self.table, Entry("infect")).scan(shown)
