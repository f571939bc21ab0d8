from collections import Counter

from companion.rules.model.cities import CITIES, distances


def test_there_are_twelve_cities_of_each_color():
    assert Counter(city.color for city in CITIES.values()) == {"blue": 12, "yellow": 12, "black": 12, "red": 12}


def test_there_are_93_links_and_each_runs_both_ways():
    links = {(origin, other) for origin, city in CITIES.items() for other in city.links}
    assert links == {(other, origin) for origin, other in links}
    assert len(links) == 2 * 93


def test_distances_count_the_fewest_links():
    assert [distances("atlanta")[city] for city in ("atlanta", "miami", "tokyo", "santiago")] == [0, 1, 3, 4]
