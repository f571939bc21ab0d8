"""An epidemic or a chain of outbreaks as numbered changes to make on the board."""

from collections.abc import Sequence
from functools import partial

from companion.screen import theme
from companion.screen.box import TOUCH, Box
from companion.screen.controls import Act, choice_button
from companion.screen.surface import Surface
from companion.table.prompt import Choice, StepLine
from companion.text import tr, trn

WIDTH = 316
_SIZE = 15
_COLORS = {
    "outbreak": theme.ALERT,
    "epidemic": theme.EPIDEMIC,
    "ending": theme.ALERT,
    "sighting": theme.SECRET,
}


class StepsPanel(Surface):
    def __init__(
        self, room: Box, steps: Sequence[StepLine], cities: Sequence[tuple[float, float]], on_done: Act
    ) -> None:
        super().__init__(room)
        self.steps, self.cities, self.on_done = steps, cities, on_done
        self.show_from(0)

    def _place(self, height: float) -> Box:
        """Where it hides the fewest of the cities that the steps are about."""
        room = self.box
        spots = [
            Box(room.x + across * (room.w - WIDTH), y, WIDTH, height)
            for across in (0.5, 1, 0, 0.75, 0.25)
            for y in (room.bottom - height, room.y)
        ]
        return min(spots, key=lambda spot: sum(spot.inset(-34, -26).holds(*city) for city in self.cities))

    def show_from(self, first: int) -> None:
        self.clear_widgets()
        heights: list[float] = []
        for step in self.steps[first:]:
            height = max(22, self.height_of(step.text, WIDTH - 52, _SIZE, bold=step.kind in _COLORS)) + 5
            if heights and sum(heights) + height > self.box.h - TOUCH - 22:
                break
            heights.append(height)
        box = self._place(sum(heights) + TOUCH + 22)
        panel = Surface(box, solid=True)
        panel.framed(box, theme.PANEL, theme.ALERT, width=1.5)
        button, rest = box.inset(10, 8).cut_bottom(TOUCH)
        for number, height in enumerate(heights, first + 1):
            step = self.steps[number - 1]
            row, rest = rest.cut_top(height)
            color = theme.MUTED if step.kind in ("blocked", "done") else _COLORS.get(step.kind, theme.TEXT)
            panel.icon("circle", row.x + 11, row.y + 10, 24, theme.BUTTON)
            if step.kind == "done":
                panel.icon("check", row.x + 11, row.y + 10, 15, theme.GO)
            else:
                panel.word(str(number), row.x + 11, row.y + 10, 12, theme.TEXT)
            words = row.cut_left(32)[1]
            panel.text(step.text, words, _SIZE, color, bold=step.kind in _COLORS, top=True)
        following = first + len(heights)
        if left := len(self.steps) - following:
            choice = Choice(
                "steps", trn("{n} more", "{n} more", left), partial(self.show_from, following), primary=True
            )
        else:
            choice = Choice("steps", tr("Done"), self.on_done)
        panel.add_widget(choice_button(button, choice, lambda act: act()))
        self.add_widget(panel)
