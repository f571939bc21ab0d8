"""The map: 48 cities and their links."""

from functools import cache
from typing import NamedTuple

COLORS = ("blue", "yellow", "black", "red")
PURPLE = "purple"
START = "atlanta"


class City(NamedTuple):
    name: str
    color: str
    population: int
    links: tuple[str, ...]


def _city(name: str, color: str, thousands: int, links: str) -> City:
    return City(name, color, thousands * 1000, tuple(links.split()))


CITIES = {
    "atlanta": _city("Atlanta", "blue", 4715, "chicago miami washington"),
    "chicago": _city("Chicago", "blue", 9121, "atlanta los-angeles mexico-city montreal san-francisco"),
    "essen": _city("Essen", "blue", 575, "london milan paris st-petersburg"),
    "london": _city("London", "blue", 8586, "essen madrid new-york paris"),
    "madrid": _city("Madrid", "blue", 5427, "algiers london new-york paris sao-paulo"),
    "milan": _city("Milan", "blue", 5232, "essen istanbul paris"),
    "montreal": _city("Montréal", "blue", 3429, "chicago new-york washington"),
    "new-york": _city("New York", "blue", 20464, "london madrid montreal washington"),
    "paris": _city("Paris", "blue", 10755, "algiers essen london madrid milan"),
    "st-petersburg": _city("St. Petersburg", "blue", 4879, "essen istanbul moscow"),
    "san-francisco": _city("San Francisco", "blue", 5864, "chicago los-angeles manila tokyo"),
    "washington": _city("Washington", "blue", 4679, "atlanta miami montreal new-york"),
    "bogota": _city("Bogotá", "yellow", 8702, "buenos-aires lima mexico-city miami sao-paulo"),
    "buenos-aires": _city("Buenos Aires", "yellow", 13639, "bogota sao-paulo"),
    "johannesburg": _city("Johannesburg", "yellow", 3888, "khartoum kinshasa"),
    "khartoum": _city("Khartoum", "yellow", 4887, "cairo johannesburg kinshasa lagos"),
    "kinshasa": _city("Kinshasa", "yellow", 9046, "johannesburg khartoum lagos"),
    "lagos": _city("Lagos", "yellow", 11547, "khartoum kinshasa sao-paulo"),
    "lima": _city("Lima", "yellow", 9121, "bogota mexico-city santiago"),
    "los-angeles": _city("Los Angeles", "yellow", 14900, "chicago mexico-city san-francisco sydney"),
    "mexico-city": _city("Mexico City", "yellow", 19463, "bogota chicago lima los-angeles miami"),
    "miami": _city("Miami", "yellow", 5582, "atlanta bogota mexico-city washington"),
    "santiago": _city("Santiago", "yellow", 6015, "lima"),
    "sao-paulo": _city("São Paulo", "yellow", 20186, "bogota buenos-aires lagos madrid"),
    "algiers": _city("Algiers", "black", 2946, "cairo istanbul madrid paris"),
    "baghdad": _city("Baghdad", "black", 6204, "cairo istanbul karachi riyadh tehran"),
    "cairo": _city("Cairo", "black", 14718, "algiers baghdad istanbul khartoum riyadh"),
    "chennai": _city("Chennai", "black", 8865, "bangkok delhi jakarta kolkata mumbai"),
    "delhi": _city("Delhi", "black", 22242, "chennai karachi kolkata mumbai tehran"),
    "istanbul": _city("Istanbul", "black", 13576, "algiers baghdad cairo milan moscow st-petersburg"),
    "karachi": _city("Karachi", "black", 20711, "baghdad delhi mumbai riyadh tehran"),
    "kolkata": _city("Kolkata", "black", 14374, "bangkok chennai delhi hong-kong"),
    "moscow": _city("Moscow", "black", 15512, "istanbul st-petersburg tehran"),
    "mumbai": _city("Mumbai", "black", 16910, "chennai delhi karachi"),
    "riyadh": _city("Riyadh", "black", 5037, "baghdad cairo karachi"),
    "tehran": _city("Tehran", "black", 7419, "baghdad delhi karachi moscow"),
    "bangkok": _city("Bangkok", "red", 7151, "chennai ho-chi-minh-city hong-kong jakarta kolkata"),
    "beijing": _city("Beijing", "red", 17311, "seoul shanghai"),
    "ho-chi-minh-city": _city("Ho Chi Minh City", "red", 8314, "bangkok hong-kong jakarta manila"),
    "hong-kong": _city("Hong Kong", "red", 7106, "bangkok ho-chi-minh-city kolkata manila shanghai taipei"),
    "jakarta": _city("Jakarta", "red", 26063, "bangkok chennai ho-chi-minh-city sydney"),
    "manila": _city("Manila", "red", 20767, "ho-chi-minh-city hong-kong san-francisco sydney taipei"),
    "osaka": _city("Osaka", "red", 2871, "taipei tokyo"),
    "seoul": _city("Seoul", "red", 22547, "beijing shanghai tokyo"),
    "shanghai": _city("Shanghai", "red", 13482, "beijing hong-kong seoul taipei tokyo"),
    "sydney": _city("Sydney", "red", 3785, "jakarta los-angeles manila"),
    "taipei": _city("Taipei", "red", 8338, "hong-kong manila osaka shanghai"),
    "tokyo": _city("Tokyo", "red", 13189, "osaka san-francisco seoul shanghai"),
}


@cache
def distances(origin: str) -> dict[str, int]:
    """Return the fewest links from `origin` to every city."""
    found = {origin: 0}
    frontier = [origin]
    for city in frontier:
        for neighbor in CITIES[city].links:
            if neighbor not in found:
                found[neighbor] = found[city] + 1
                frontier.append(neighbor)
    return found
