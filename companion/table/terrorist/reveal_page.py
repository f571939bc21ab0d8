"""The Bio-Terrorist's route, played over the map after the game. It ends on a picture of all of it."""

from functools import partial
from itertools import pairwise
from time import monotonic

from msgspec.structs import replace

from companion.rules.model.cities import PURPLE
from companion.rules.model.seats import BT
from companion.scene.board import Board, Mark, Overlay, Path
from companion.scene.parts import Text, Weight
from companion.scene.pieces import Buttons, Look, Tone
from companion.scene.scenes import Sheet
from companion.table import pictures
from companion.table.page import Page, Session
from companion.table.prompt import Prompt
from companion.table.terrorist import secret_log
from companion.table.terrorist.consent import ask_for_consent
from companion.table.terrorist.reveal import Round, rounds
from companion.text import N_, listing, terrorist_name, title, tr, trn, who

SECONDS_A_ROUND = 2.5


def reveal(session: Session) -> None:
    lock, referee = session.host.lock, session.referee
    assert lock and referee and referee.state.result

    ending = referee.last

    def open_page(found: list[Round]) -> None:
        if referee.last is ending:
            session.open(RevealPage(session, found))

    def show() -> None:
        lock.set_open(True)
        session.work(partial(rounds, referee.entries), open_page, tr("Working…"))

    if lock.is_open:
        show()
    else:
        ask_for_consent(
            session, N_("This shows everyone the whole secret route. The game should really be over."), show
        )


def _story(shown: Round) -> str:
    state = shown.state
    player = terrorist_name(state)
    if not shown.deeds and state.terrorist_status == "out":
        return tr("{player} was out of the game.", player=player)
    if shown.deeds or not state.bt.city:
        return secret_log.sentence(state, shown.deeds)
    if shown.has_secret_turn:
        return tr("{player} stayed in {city}.", player=player, city=title(state.bt.city))
    return tr("{player} was in {city}.", player=player, city=title(state.bt.city))


class RevealPage(Page):
    """`index` is the round that is shown. After the last one comes the whole route."""

    def __init__(self, session: Session, rounds: list[Round]) -> None:
        super().__init__(session)
        self.rounds = rounds
        self.go_to(0, playing=True)

    def go_to(self, index: int, *, playing: bool = False) -> None:
        self.index = index
        self._playing_since = monotonic() if playing and index < len(self.rounds) else None

    def tick(self) -> None:
        if self._playing_since is not None and monotonic() - self._playing_since > SECONDS_A_ROUND:
            self.go_to(self.index + 1, playing=True)
            self.session.refresh()

    def _controls(self) -> Buttons:
        index, playing, at_the_end = self.index, self._playing_since is not None, self.index == len(self.rounds)
        earlier = partial(self.go_to, index - 1) if index else None
        later = None if at_the_end else partial(self.go_to, index + 1)
        play = partial(self.go_to, 0 if at_the_end else index, playing=not playing)
        return (
            self.button("earlier", "", earlier, look=Look.TOOL, icon="chevron-left", repeats=True),
            self.tool("play", "pause" if playing else "play", "", play),
            self.button("later", "", later, look=Look.TOOL, icon="chevron-right", repeats=True),
        )

    def content(self) -> Sheet:
        return self._round(self.rounds[self.index]) if self.index < len(self.rounds) else self._whole_route()

    def _round(self, shown: Round) -> Sheet:
        state = shown.state
        turn = {"number": self.index + 1, "total": len(self.rounds), "player": who(state, shown.seat)}
        heading, story = tr("Turn {number} of {total}: {player}", **turn), _story(shown)
        if shown.has_secret_turn:
            terrorist = terrorist_name(state, mid_sentence=True)
            heading = tr("Turn {number} of {total}: {player}, then {terrorist}", terrorist=terrorist, **turn)
        misses = [number for number, each in enumerate(self.rounds) if each.near_misses and number > self.index]
        next_miss = partial(self.go_to, misses[0]) if misses else None
        buttons = (
            self.button("miss", tr("Next near miss"), next_miss, dimmed=not misses, repeats=True),
            self.button("route", tr("Whole route"), partial(self.go_to, len(self.rounds)), primary=True),
        )
        note = tr("Near miss: {misses}.", misses=next(iter(shown.near_misses))) if shown.near_misses else ""
        text = Text(story, Weight.NOTE, Tone.SECRET)
        return self.sheet(heading, self._board(shown), text, footer_tools=self._controls(), note=note, buttons=buttons)

    def _board(self, shown: Round) -> Board:
        state, board = shown.state, pictures.board(shown.state)
        earlier = (Path(tuple(each.paths.get(BT, ())), Tone.SECRET, faint=True) for each in self.rounds[: self.index])
        now = (Path(tuple(path), Tone.SECRET, pictures.pawn(state, seat).color) for seat, path in shown.paths.items())
        pawns = tuple(
            replace(each, current=each.pawn.seat == BT, via=tuple(shown.paths.get(each.pawn.seat, ())[1:-1]))
            for each in board.pawns
        )
        return replace(board, paths=(*earlier, *now), pawns=pawns)

    def _whole_route(self) -> Sheet:
        state = self.rounds[-1].state
        stops = [(turn, city) for turn, each in enumerate(self.rounds, 1) for city in each.paths.get(BT, ())]
        route = [city for _, city in stops[:1]] + [city for (_, last), (_, city) in pairwise(stops) if city != last]
        first_visits = {city: turn for turn, city in reversed(stops)}
        marks = tuple(
            Mark(city, Tone.SECRET, icon="flag") if city == route[0] else Mark(city, Tone.SECRET, str(turn))
            for city, turn in first_visits.items()
        )
        board = pictures.board(state, prompt=Prompt("", only_color=PURPLE))
        board = replace(
            board,
            paths=(Path(tuple(route), Tone.SECRET),),
            pawns=tuple(replace(each, current=True) for each in board.pawns if each.pawn.seat == BT),
            overlay=Overlay(marks, tr("A number is the turn of the first visit.")),
        )
        facts = (
            trn("{n} move", "{n} moves", max(0, len(route) - 1)),
            trn("{n} city", "{n} cities", len(first_visits)),
            trn("{n} near miss", "{n} near misses", sum(bool(each.near_misses) for each in self.rounds)),
        )
        story = secret_log.sentence(state, ())
        if route:
            story = tr(
                "{player} started in {start} and ended in {end}.",
                player=terrorist_name(state),
                start=title(route[0]),
                end=title(route[-1]),
            )
        return self.sheet(
            tr("The whole route"),
            board,
            Text(story, Weight.NOTE, Tone.SECRET),
            footer_tools=self._controls(),
            note=f"{listing(facts)}.",
            buttons=(self.button("done", tr("Done"), self.session.back, primary=True),),
        )
