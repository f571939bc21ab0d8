from companion.rules.model.message import N_
from companion.rules.play.event import RoundEvent


class InfectionZoneBan(RoundEvent):
    id = "infection-zone-ban"
    exact = True
    box = "lab"
    text = N_("For one round, an outbreak sets off no further outbreaks.")

    def stops_chains(self) -> bool:
        return True
