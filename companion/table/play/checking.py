"""Checking the table: one color or one kind of piece at a time, with a way to correct whatever differs."""

from functools import partial

from companion.analysis.inconsistencies import inconsistencies
from companion.rules import Entry, State
from companion.rules.model.cities import CITIES
from companion.rules.model.state import MAX_CUBES
from companion.rules.play.turn import epidemic_odds_known
from companion.rules.play.verb import VERBS
from companion.table.play import correcting
from companion.table.prompt import Choice, ChoiceGrid, Prompt, by_color
from companion.table.table import Menu, Mode, ScannedCard, SharedTable
from companion.text import Declined, color_name, count, listing, rate_space, say, status_name, title, titles, tr, who


def _pages(state: State) -> list[str]:
    top = ["top"] if state.epidemics or not state.infection_deck.is_known else []
    board = [*state.diseases, "pieces"] if state.board else []
    return [*board, "tracks", "cards", *top, "verdict"]


def begin(table: SharedTable) -> None:
    correcting.need_correctable(table.state)
    table.close()
    table.checking = 0


def join(table: SharedTable) -> None:
    """Skip the setup, and ask how the game on the table stands."""
    table.enter(Entry("position"))
    begin(table)
    if table.state.board:
        table.notice = tr("Copy the board into the app, one color at a time.")
    if table.state.terrorist:
        table.notice += " " + tr("The Bio-Terrorist's place and cards are entered on the secret screen.")


class Checking(Mode):
    table: SharedTable
    topic = "check"

    def __init__(self, table: SharedTable, number: int) -> None:
        super().__init__(table)
        pages = _pages(table.state)
        # An undo can take a page away.
        self.number = min(number, len(pages) - 1)
        self.page = pages[self.number]

    def _turn_to(self, key: str, label: str, number: int | None) -> Choice:
        return Choice(key, label, partial(setattr, self.table, "checking", number), primary=key == "next")

    def prompt(self) -> Prompt:
        pages = {
            "pieces": self._pieces,
            "tracks": self._tracks,
            "cards": self._cards,
            "top": self._top,
            "verdict": self._verdict,
        }
        prompt, last = pages.get(self.page, self._color)(), self.page == "verdict"
        onward = tr("Done") if last else tr("It matches")
        if self.page == "top" and not self.state.infection_deck.is_known:
            onward = tr("We don't know")
        if not last:
            prompt.buttons.append(self._turn_to("stop", tr("Stop"), None))
        if self.number > 0:
            prompt.buttons.append(self._turn_to("back", tr("Back"), self.number - 1))
        prompt.buttons.append(self._turn_to("next", onward, None if last else self.number + 1))
        return prompt

    def _correction(self, verb: str, *args: str, label: str = "", detail: str = "") -> Choice:
        act = partial(correcting.begin, self.table, Entry(verb, args))
        return Choice(" ".join((f"verb:{verb}", *args)), label or say(VERBS[verb].caption), act, detail=detail)

    def _has(self, verb: str) -> bool:
        return correcting.is_offered(self.table, VERBS[verb])

    def _color(self) -> Prompt:
        state, color = self.state, self.page
        on_map = sum(state.infected(color).values())
        headline = tr(
            "{color}: {placed} on the map, {left} in the supply",
            color=title(color),
            placed=on_map,
            left=state.supply[color],
        )
        prompt = Prompt(headline, tr("Count the supply first. Tap any city that differs."), only_color=color)
        elsewhere = [place for place, cube in state.cubes if cube == color and place not in CITIES]
        prompt.cards = [
            self._correction("set disease", color, label=tr("Cure marker"), detail=status_name(state.diseases[color]))
        ]
        if elsewhere:
            cubes = sum(state.cubes_at(place, color) for place in elsewhere)
            prompt.cards.append(self._correction("set cubes", label=tr("Off the map"), detail=count(cubes, "cube")))
        return prompt

    def _pieces(self) -> Prompt:
        prompt = Prompt(
            tr("Do the pawns and stations stand like this?"),
            tr("Stations: {cities}", cities=titles(self.state.stations)),
        )
        prompt.only_color, prompt.cards = "none", [self._correction("set pawn"), self._correction("set stations")]
        return prompt

    def _tracks(self) -> Prompt:
        state = self.state
        epidemics = tr(
            "{n}; the rate marker belongs on {space}", n=state.epidemics, space=rate_space(state.rate_marker)
        )
        facts = {
            "set outbreaks": str(state.outbreaks),
            "set epidemics": epidemics,
            "set player-deck": count(state.player_deck.size, "card"),
            "set turn": who(state, state.turn),
            "set actions": str(state.actions_left),
        }
        choices = [self._correction(verb, detail=fact) for verb, fact in facts.items() if self._has(verb)]
        return Prompt(tr("Do the tracks match?"), tr("Tap whatever differs."), grid=ChoiceGrid(choices))

    def _cards(self) -> Prompt:
        state = self.state
        choices = [
            self._correction(
                "set hand",
                seat,
                label=who(state, seat),
                detail=count(len(hand), "card") if state.hidden_hands else titles(by_color(hand)),
            )
            for seat, hand in state.hands.items()
            if self._has("set hand")
        ]
        piles = {"set player-discard": state.player_discard, "set infection-discard": state.infection_discard}
        choices += [
            self._correction(verb, detail=count(len(pile), "card")) for verb, pile in piles.items() if self._has(verb)
        ]
        question = tr("Do the hands and discard piles match?") if len(choices) > 1 else tr("Do the discards match?")
        return Prompt(question, tr("Tap whatever differs."), grid=ChoiceGrid(choices))

    def _top(self) -> Prompt:
        deck = self.state.infection_deck
        stacks = [titles(by_color(group.cards)) for group in deck.groups[:-1] if not group.guessed]
        if stacks:
            known = tr("From the top: {stacks}.", stacks="; ".join(stacks))
        elif deck.is_known:
            known = tr("No cards that were shuffled back lie on top.")
        else:
            known = tr("Each epidemic put the discards back on top. Until you say which are left, odds are a guess.")
        mark = tr("Cards that went back together and have not come up again. Mark an older stack first.")
        choices = [self._correction("set infection-top", label=tr("Mark a stack"), detail=mark)]
        if not deck.is_known:
            label = tr("There is no other stack") if stacks else tr("No stack is left")
            detail = tr("Nobody has seen the rest of the deck since setup.")
            choices.append(Choice("no-stack", label, self._no_other_stack, detail=detail))
        return Prompt(tr("What lies on top of the infection deck?"), grid=ChoiceGrid(choices, known))

    def _no_other_stack(self) -> None:
        entry = Entry("set infection-top")
        self.table.enter(*([entry] if self.state.is_acting else [Entry("overrule"), entry]))

    def _verdict(self) -> Prompt:
        if found := inconsistencies(self.state):
            return Prompt(
                tr("Some things still do not add up"), grid=ChoiceGrid([], " ".join(map(say, found))), urgent=True
            )
        supplies = listing(f"{left} {color_name(color)}" for color, left in self.state.supply.items())
        text = tr("The supply holds {cubes}.", cubes=supplies) if supplies else ""
        if not (epidemic_odds_known(self.state) and self.state.infection_deck.is_known):
            text += " " + tr("Part of a deck's order is not known. Odds that rest on it are marked ≈.")
        return Prompt(tr("Everything adds up"), grid=ChoiceGrid([], text.strip()))

    def tap_city(self, city: str) -> None:
        state, table, color = self.state, self.table, self.page
        if color not in state.diseases:
            raise Declined(tr("Below the map, tap what differs."))
        choices = [
            Choice(
                f"pick:{cubes}",
                str(cubes),
                partial(correcting.begin, table, Entry("set cubes", (city, color, str(cubes)))),
                chosen=cubes == state.cubes_at(city, color),
            )
            for cubes in range(MAX_CUBES + 1)
        ]
        table.open(Menu(table, tr("How many {color} on {city}?", color=color_name(color), city=title(city)), choices))

    def scan(self, shown: ScannedCard) -> bool:
        raise Declined(tr("The table is being checked. Tap Stop to play on."))
