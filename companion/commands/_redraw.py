"""The doctor runs this as a program. It draws the app's first screen, and prints how long that takes as JSON."""

from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.screen import redraw, window


def main() -> None:
    window.open_window(window.SMALLEST)

    from companion.screen.root import Root

    hub = Hub(Journal(None), None)
    redraw.show(Root(hub, hub.main))
    print(redraw.measure().to_json())


if __name__ == "__main__":
    main()
