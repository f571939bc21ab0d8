"""The map's overlays: the odds, and where the Bio-Terrorist could be. Both use only public facts."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Lock, Thread

from companion.analysis.odds import Odds, Stopped, turn_odds, turns_left
from companion.analysis.whereabouts import Trail
from companion.rules import State
from companion.rules.model.seats import BT
from companion.scene.board import Mark, Overlay
from companion.scene.pieces import Buttons, Tone
from companion.table.page import Page, raise_again
from companion.table.public import PublicTable
from companion.table.status import percent
from companion.table.terrorist import sightings
from companion.text import terrorist_name, tr, trn

_LAYERS = {"odds": {"infected": "percent", "outbreak": "flare"}, "whereabouts": {"whereabouts": "map-marker-path"}}
"""Each switch steps through its layers, which have these icons, and then back to none."""
_NOTABLE = 0.02
_MANY_CITIES = 12

Figures = Odds | Trail


class _Job:
    def __init__(self, switch: str, state: State, position: object) -> None:
        self.switch, self.state, self.position, self.dropped = switch, state, position, Event()
        self.figures: Figures | None = None


class Overlays:
    def __init__(self, page: Page, table: PublicTable) -> None:
        self._page, self._table, self.shown = page, table, ""
        self._tracker, self._one_at_a_time = sightings.tracker(), Lock()
        self._job: _Job | None = None

    def _offered(self) -> list[str]:
        state, settings, offered = self._table.state, self._page.session.host.settings, []
        if state.step.in_setup or state.result:
            return []
        if settings.odds and state.turn != BT:
            offered.append("odds")
        if settings.whereabouts and state.terrorist and state.terrorist_status == "hidden":
            offered.append("whereabouts")
        return offered

    def switches(self) -> Buttons:
        buttons = []
        for name in self._offered():
            icons = _LAYERS[name]
            icon = icons.get(self.shown) or next(iter(icons.values()))
            step = partial(self._step, name)
            buttons.append(self._page.button(name, "", step, icon=icon, chosen=self.shown in icons))
        return tuple(buttons)

    def _step(self, switch: str) -> None:
        layers = list(_LAYERS[switch])
        if self.shown in layers:
            layers = layers[layers.index(self.shown) + 1 :]
        self.shown = layers[0] if layers else ""

    def _switched_on(self) -> str:
        return next((name for name in self._offered() if self.shown in _LAYERS[name]), "")

    def _position(self) -> object:
        """It is compared by value. If a secret move started a new job, the table would see "Working…" flash."""
        sight = self._table.sight
        return self._table.state, sight.last.happenings, len(sight.moves)

    def drop_if_outdated(self) -> None:
        if self._job and (self._job.switch, self._job.position) != (self._switched_on(), self._position()):
            self.drop()

    def overlay(self) -> Overlay | None:
        """The layer that is switched on. Its figures are worked out on another thread."""
        state, switch = self._table.state, self._switched_on()
        if not switch:
            return None
        self._job = self._job or self._start(_Job(switch, state, self._position()))
        figures = self._job.figures
        if figures is None:
            return Overlay((), tr("Working…"))
        if isinstance(figures, Odds):
            return _odds(state, figures, outbreak=self.shown == "outbreak")
        return sightings.overlay(figures.cities, terrorist_name(state))

    def drop(self) -> None:
        """Stop working on figures that nobody will see."""
        if self._job:
            self._job.dropped.set()
        self._job = None

    def _start(self, job: _Job) -> _Job:
        session = self._page.session
        work: Callable[[], Figures]
        if job.switch == "odds":
            work = partial(turn_odds, job.state, stop=job.dropped.is_set)
        else:
            work = partial(self._tracker.of, list(self._table.sight.moves))

        def run() -> None:
            try:
                with self._one_at_a_time, suppress(Stopped):
                    job.figures = work()
                    session.host.post(session.refresh)
            except Exception as error:
                session.host.post(partial(raise_again, error))

        Thread(target=run, name="overlay", daemon=True).start()
        return job


def _odds(state: State, odds: Odds, *, outbreak: bool) -> Overlay:
    tone, chances = (Tone.ALERT, odds.outbreak) if outbreak else (Tone.PLAIN, odds.infected)
    figures = {city: percent(chance, odds.known) for city, chance in chances.items()}
    facts = [trn("{n} turn left", "{n} turns left", turns_left(state))]
    # Many cities share one chance, since their cards lie in one large stack. The legend gives it once.
    usual, cities = next(iter(Counter(figures.values()).most_common(1)), ("", 0))
    if cities >= _MANY_CITIES:
        facts.insert(0, tr("{n} others: {percent}% each", n=cities, percent=usual))
    marks = (
        Mark(city, tone, tr("{percent}%", percent=figures[city]) if chance >= _NOTABLE else "", heat=chance)
        for city, chance in chances.items()
        if cities < _MANY_CITIES or figures[city] != usual
    )
    if odds.loss:
        facts.append(tr("Loss: {percent}%", percent=percent(odds.loss, odds.known)))
    if not odds.known:
        facts.append(tr("≈ order not known"))
    elif not odds.exact:
        facts.append(tr("Approximate"))
    return Overlay(tuple(marks), tr("Outbreak this turn") if outbreak else tr("Infected this turn"), tuple(facts), tone)
