"""Most screens at a table show the same state, so what follows from a state alone is worked out once for all."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from companion.rules import State
from companion.text import language

_MOST_RESULTS = 64
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def per_state(
    function: Callable[Concatenate[State, _Arguments], _Result],
) -> Callable[Concatenate[State, _Arguments], _Result]:
    """Keep a function's latest results by state, arguments and language. No caller may change a result."""
    # Each state is kept with its result, so that no other can get its id.
    results: dict[object, tuple[State, _Result]] = {}

    @wraps(function)
    def kept(state: State, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        key = id(state), language(), args, *named.items()
        if not (found := results.get(key)):
            if len(results) >= _MOST_RESULTS:
                results.clear()
            found = results[key] = state, function(state, *args, **named)
        return found[1]

    return kept
