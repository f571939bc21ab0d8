"""Everything that may be looked up: hands and roles, both discard piles, and what cards do."""

from collections.abc import Sequence
from functools import partial

from companion.rules import TABLE, Entry, Viewer, view
from companion.rules.model.cards import UNKNOWN
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.seats import team_of
from companion.rules.model.state import ROLES, UNITS, Power
from companion.rules.play.event import EVENTS
from companion.rules.play.turn import epidemic_odds_known
from companion.scene.parts import Part, People, Person, Row, Text, Tiles, Weight
from companion.scene.pieces import Button, Buttons, Tone
from companion.scene.scenes import Sheet
from companion.table.app.keyboard import KeyboardPage
from companion.table.cards.decks import decks
from companion.table.page import Page, Session
from companion.table.pictures import card_style, pawn
from companion.table.prompt import by_color, word_choice
from companion.table.public import PublicTable
from companion.text import N_, count, role_text, status_name, title, titles, tr, trn, unit_text, who


class CardsPage(Page):
    closes_for_cards = True
    tab = "Hands"

    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session)
        self.table, self.viewer = table, TABLE

    def content(self) -> Sheet:
        tabs = {
            N_("Hands"): self._hands,
            N_("Player discard"): self._player_discard,
            N_("Infection discard"): self._infection_discard,
            N_("Reference"): self._reference,
        }
        labels = {tab: tab for tab in tabs}
        if not self.table.knows_hands:
            labels["Hands"] = N_("Players")
            del labels["Player discard"]
        return self.sheet("", *tabs[self.tab](), tabs=self.tabs(labels))

    def _explain(self, unit: type[Power], seat: str = "") -> None:
        self.session.open(AboutPage(self.session, self.table, unit, seat))

    def _card(self, card: str, key: str, label: str = "") -> Button:
        label = label or word_choice(self.table.state, "card", card, None).label
        return self.button(
            key, label, partial(self._explain, UNITS[card]) if card in UNITS else None, **card_style(card)
        )

    def _hands(self) -> list[Part]:
        state = self.table.state
        return [People(tuple(map(self._person, dict.fromkeys((*state.people, *state.hands)))))]

    def _person(self, seat: str) -> Person:
        state, key = self.table.state, f"role:{seat}"
        role = UNITS[state.role_name(seat)]
        self.acts[key] = partial(self._explain, role, seat if seat in state.people else "")
        if city := state.places.get(seat):
            place = tr("in {city}", city=title(city))
        elif not state.board:
            place = ""
        else:
            place = tr("no pawn") if seat in state.hands else status_name(state.terrorist_status)
        if state.teams:
            place = ", ".join(filter(None, (title(team_of(seat)), place)))
        if seat in state.hands and not self.table.knows_hands:
            cards, text = Buttons(), role_text(role, bool(state.lab))
        elif seat in state.hands:
            cards = self._hand(seat)
            text = "" if cards else tr("No cards")
        else:
            cards, text = (), trn("{n} secret infection card", "{n} secret infection cards", len(state.bt.held))
        return Person(pawn(state, seat), who(state, seat), title(role.id), place, key, cards, text)

    def _hand(self, seat: str) -> Buttons:
        state = view(self.table.state, self.viewer)
        if UNKNOWN in state.hands[seat]:
            label = tr("Look at {cards}", cards=count(len(state.hands[seat]), "card"))
            if self.secret or self.table.cannot_see(seat):
                return (self.button(f"peek:{seat}", count(len(state.hands[seat]), "card"), None),)
            return (self.button(f"peek:{seat}", label, partial(setattr, self, "viewer", Viewer(seat))),)
        cards = [self._card(card, f"card:{card}") for card in by_color(state.hands[seat])]
        if stored := state.stored.get(seat):
            cards.append(self._card(stored, f"card:{stored}", tr("{card} (stored)", card=title(stored))))
        return tuple(cards)

    def _pile(self, cards: Sequence[str], removed: Sequence[str], note: str) -> list[Part]:
        gone = " " + tr("Out of the game: {cards}.", cards=titles(removed)) if removed else ""
        about = Text(f"{count(len(cards), 'card')}.{gone} {note}", Weight.NOTE, Tone.MUTED, centered=False)
        return [about, Tiles(tuple(self._card(card, f"card:{number}") for number, card in enumerate(by_color(cards))))]

    def _player_discard(self) -> list[Part]:
        state = self.table.state
        note = tr("{drawn} of {total} epidemics drawn.", drawn=state.epidemics, total=state.difficulty)
        if not epidemic_odds_known(state):
            note += " " + tr("The deck's piles are not known, so the odds marked ≈ are a guess.")
        return self._pile(state.player_discard, state.player_removed, note)

    def _infection_discard(self) -> list[Part]:
        state = self.table.state
        groups = state.infection_deck.groups
        note = tr("The next card is one of {number}.", number=len(groups[0].cards)) if groups else ""
        if not state.infection_deck.top_is_known:
            note = tr("What lies on top of the deck is not known. Check the table asks for it.")
        return self._pile(state.infection_discard, state.infection_removed, note)

    def _reference(self) -> list[Part]:
        state = self.table.state
        in_play = [type(power) for power in (*state.effects, *state.challenges)]
        cards = (*ROLES, *EVENTS, *(["epidemic"] if state.player_deck.plain else EPIDEMICS))
        mutations = [card for card in MUTATIONS if state.player_deck.holds(card) or card in state.player_discard]
        units = dict.fromkeys((*in_play, *(UNITS[card] for card in (*cards, *mutations))))
        awards = (
            self.button(
                f"about:{team}", tr("{team}'s awards", team=title(team)), None, detail=titles(earned), chosen=True
            )
            for team, earned in (state.teams.awards.items() if state.teams else ())
        )
        texts = (
            self.button(
                f"about:{unit.id}",
                title(unit.id),
                None,
                detail=unit_text(unit, bool(state.lab)),
                chosen=unit in in_play,
            )
            for unit in units
            if state.has(unit)
        )
        return [Tiles((*awards, *texts))]


class DecksPage(Page):
    """The main screen of a cards-only game, to look at in a game with a board."""

    closes_for_cards = True

    def __init__(self, session: Session, table: PublicTable) -> None:
        super().__init__(session)
        self.table = table

    def content(self) -> Sheet:
        return self.sheet(tr("Decks"), decks(self.table.state, with_odds=self.session.host.settings.odds))


class AboutPage(Page):
    """What one role or card does. For a player's role, it also renames the player."""

    closes_for_cards = True

    def __init__(self, session: Session, table: PublicTable, unit: type[Power], seat: str) -> None:
        super().__init__(session)
        self.table, self.unit, self.seat = table, unit, seat

    def content(self) -> Sheet:
        state = self.table.state
        parts: list[Part] = [Text(role_text(self.unit, bool(state.lab)), Weight.LEAD)]
        if self.seat and (self.session.is_shared or self.session.viewer.plays(self.seat)):
            keyboard = partial(
                KeyboardPage, self.session, tr("Player's name"), state.names.get(self.seat, ""), self._rename
            )
            rename = self.opener("rename", tr("Rename {player}", player=who(state, self.seat)), keyboard, icon="pencil")
            parts.append(Row((rename,), columns=1))
        return self.sheet(title(self.unit.id), *parts)

    def _rename(self, name: str) -> None:
        session, table, entry = self.session, self.table, Entry("name", (self.seat, name))
        if name:
            session.work_to_the_end(
                table.sight.restating(entry), lambda ready: session.play(table, partial(table.note, entry, ready=ready))
            )
