"""The Bio-Terrorist's route, replayed over the map after the game."""

from functools import partial

from msgspec.structs import replace

from companion.rules.model.seats import BT
from companion.scene.board import Path
from companion.scene.parts import Text, Weight
from companion.scene.pieces import Button, Tone
from companion.scene.scenes import Sheet
from companion.table import pictures
from companion.table.page import Page, Session
from companion.table.terrorist.consent import ask_for_pin
from companion.table.terrorist.reveal import Round, rounds
from companion.text import title, tr, who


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
        ask_for_pin(session, tr("This shows everyone his whole route. The game should really be over."), show)


class RevealPage(Page):
    def __init__(self, session: Session, rounds: list[Round]) -> None:
        super().__init__(session)
        self.rounds, self.index = rounds, 0

    def _step(self, key: str, label: str, index: int | None) -> Button:
        there = index is not None and 0 <= index < len(self.rounds)
        act = partial(setattr, self, "index", index) if there else None
        return self.button(key, label, act, primary=there and key == "later", dimmed=not there, repeats=True)

    def content(self) -> Sheet:
        shown = self.rounds[self.index]
        state = shown.state
        earlier = (Path(tuple(each.paths.get(BT, ())), Tone.SECRET, faint=True) for each in self.rounds[: self.index])
        now = (Path(tuple(path), Tone.SECRET, pictures.pawn(state, seat).color) for seat, path in shown.paths.items())
        board = replace(pictures.board(state), paths=(*earlier, *now))
        heading = tr(
            "Turn {number} of {total}: {player}, then the Bio-Terrorist",
            number=self.index + 1,
            total=len(self.rounds),
            player=who(state, shown.seat),
        )
        if misses := list(shown.near_misses)[:2]:
            near = Text(tr("Near miss: {misses}.", misses="; ".join(misses)), Weight.NOTE, Tone.ALERT, centered=False)
        else:
            near = Text(tr("No near miss."), Weight.NOTE, Tone.MUTED, centered=False)
        later_misses = (number for number, each in enumerate(self.rounds) if each.near_misses and number > self.index)
        buttons = (
            self._step("miss", tr("Next near miss"), next(later_misses, None)),
            self._step("earlier", tr("Back"), self.index - 1),
            self._step("later", tr("Next"), self.index + 1),
        )
        place = tr("He was in {city}.", city=title(state.bt.city)) if state.bt.city else ""
        note = tr("His turn: {moves}", moves=shown.notation) if shown.notation else place
        return self.sheet(heading, board, near, note=note, buttons=buttons)
