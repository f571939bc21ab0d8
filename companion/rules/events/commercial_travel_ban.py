from companion.rules.model.message import N_
from companion.rules.play.event import RoundEvent


class CommercialTravelBan(RoundEvent):
    id = "commercial-travel-ban"
    exact = True
    box = "brink"
    text = N_("The infection rate is 1 until the current player's next turn.")

    def infection_rate(self, rate: int) -> int:
        return 1
