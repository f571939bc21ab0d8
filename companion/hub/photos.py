"""Reading the cards in a photo that a browser has sent."""

from functools import partial
from io import BytesIO
from threading import Lock

from companion.hub import scans
from companion.hub.client import Client
from companion.table.seats.photo_page import PhotoPage, too_late
from companion.text import Declined, tr
from vision.codes import Scan, without_label
from vision.learned.store import Store

_one_at_a_time = Lock()
"""A large photo takes up to 400 MB."""


def take_photo(client: Client, photo: bytes, moment: str) -> None:
    def offer(scan: Scan) -> None:
        if not scan.cards:
            raise Declined(tr("No card was found in the photo. A card needs its label, or must have been learned."))
        client.open(PhotoPage(client, scan, moment, partial(scans.beep, client)))

    if moment and moment == client.pages[-1].photo_for():
        client.work(partial(_read, client.host.learned, photo), offer, tr("Reading the photo…"))
    else:
        client.tell(too_late(), refused=True)


def _read(learned: Store, photo: bytes) -> Scan:
    from vision.order import arrange
    from vision.photo import PhotoReader
    from vision.pictures import PictureError
    from vision.sighting import FaceSighting

    with _one_at_a_time:
        reader = PhotoReader(learned)
        try:
            seen = reader.read(*reader.load(BytesIO(photo)))
        except PictureError:
            raise Declined(tr("That is no JPEG, PNG or HEIC picture, or it is damaged or too large.")) from None
    scan, unlabelled = arrange(seen), {each.card for each in seen if isinstance(each, FaceSighting)}
    return Scan(tuple(without_label(card) if card in unlabelled else card for card in scan.cards), ordered=scan.ordered)
