"""Where a scanned card goes: to the Bio-Terrorist, to the page that is open, or to the game."""

from collections.abc import Sequence
from functools import partial

from companion.hub.client import Client
from companion.rules import TERRORIST
from companion.table.terrorist import camera
from companion.table.terrorist.private import PrivateTable
from vision.codes import Scan
from vision.in_view import InView


def _secret_table(client: Client, cards: Sequence[str]) -> PrivateTable | None:
    """If the cards may be the Bio-Terrorist's, find where he is drawing: on his phone or on this screen."""
    on_screen = client.private_table
    if not on_screen or not on_screen.takes(cards):
        return None
    phone = next((other.private_table for other in client.others() if other.viewer == TERRORIST), None)
    tables = [phone, on_screen] if phone and not client.pages[-1].secret else [on_screen, phone]
    return next((table for table in tables if table and table.draft), tables[0])


def _scan_in_secret(client: Client, table: PrivateTable, scan: Scan) -> None:
    for owner in (client, *client.others()):
        if owner.private_table is table:
            with owner.speaking():
                table.scan(scan.cards)
            if owner.pages[-1].secret:
                owner.tell(table.notice, refused=True)
    client.host.changed()


def _page_takes(client: Client, scan: Scan) -> bool:
    client.refresh()
    return any(page.on_scan(scan) for page in reversed(client.pages[:]))


def beep(client: Client, scan: Scan) -> None:
    """Handle a scanner's beep, which is deliberate and so counts at once."""
    if secret := _secret_table(client, scan.cards):
        _scan_in_secret(client, secret, scan)
        return
    client.host.wake()
    if not _page_takes(client, scan) and (table := client.table):
        client.act_on(table, partial(table.scan, scan.cards, scan.foreign, ordered=scan.ordered), "scan")
        if not table.refused or table.offer or client.pages[-1].secret:
            notice, refused = client.notice, client.refused
            client.show_game()
            client.tell(notice, refused=refused)


def _proposed(client: Client) -> object:
    """What the screen says that the cards in view will do."""
    table = camera.shown_table(client)
    proposal = table and client.cards.proposal_for(table)
    return proposal and (proposal.text, proposal.needs, proposal.cards[0].rest, proposal.candidates)


def look(client: Client, view: InView) -> None:
    """Handle one picture from the camera. A card in it counts only if it rests."""
    table, gate, covers = client.table, client.cards, client.pages[1:]
    proposed = _proposed(client)
    client.pages[-1].on_view(view)
    if (
        table
        and covers
        and all(page.closes_for_cards and not page.secret for page in covers)
        and gate.sees_a_draw(view, table)
    ):
        client.show_game()
    if camera.takes_picture(client, view):
        client.host.wake()
    elif secret := _secret_table(client, [card.id for card in view.cards]):
        if scan := gate.for_private_table(view, secret):
            _scan_in_secret(client, secret, scan)
    elif not table or len(client.pages) > 1:
        if (scan := gate.for_other_screen(view, table)) and _page_takes(client, scan):
            gate.forget(view)
    elif act := gate.for_table(view, table):
        client.host.wake()
        client.act_on(table, act, "scan")
    if proposed != _proposed(client):
        client.host.wake()
        client.refresh()
