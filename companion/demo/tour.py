"""One run of the demo, with a screenshot of each new kind of screen."""

from collections.abc import Sequence
from pathlib import Path

from companion.demo.cards_only import CardsPlayer
from companion.demo.finger import Finger
from companion.hub.client import Client
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.rules import Entry
from companion.rules.challenges.bio_terrorist.turn import TerroristVerb
from companion.rules.model.happenings import Outbreak
from companion.rules.play.event import Event
from companion.rules.play.verb import VERBS, Action


def screen_name(client: Client) -> str:
    page = client.pages[-1]
    if not client.table or len(client.pages) > 1:
        name = type(page).__name__.removesuffix("Page").lower()
        return f"{name}-{page.step + 1}" if hasattr(page, "step") else name
    table, prompt = client.table, client.table.prompt()
    if prompt.page:
        return prompt.page.kind
    if table.opened:
        return "-".join("".join(filter(str.isalpha, word)) for word in prompt.headline.lower().split()[:2])
    if any(isinstance(step.happening, Outbreak) for step in prompt.steps):
        return "outbreak"
    state = table.state
    if state.step.in_setup:
        return f"setup-{state.awaiting}" if state.infection_discard[5:] else "setup-start"
    return f"turn-{state.turns}" if state.awaiting == "action" and state.turns % 5 == 1 else state.awaiting


def tour(entries: Sequence[Entry], screenshots: Path | None, pace: float, *, scanning: bool) -> dict[str, object]:
    finger = Finger(Hub(Journal(None), None), pace)
    finger.hub.change(animations=bool(pace))
    seen: set[str] = set()

    def photograph(name: str = "") -> None:
        if screenshots and (name := name or screen_name(finger.client)) not in seen:
            seen.add(name)
            finger.screenshot(screenshots / f"{len(seen):02}-{name}.png")

    player = CardsPlayer(finger, scanning=scanning, on_step=photograph)
    try:
        player.play(entries)
        player.watch_the_ending()
        finger.wait(pace * 8)
    finally:
        photograph("last")
        finger.leave()
    state = player.state
    verbs = [VERBS[entry.verb] for entry in entries]
    decisions = sum(
        isinstance(verb, Action | Event | TerroristVerb) or verb.name == "discard"
        for verb in verbs
        if verb.name not in ("end", "bt end")
    )
    figures = {"result": state.result, "taps": finger.taps, "scans": finger.scans, "turns": state.turns}
    return figures | {"decisions": decisions}
