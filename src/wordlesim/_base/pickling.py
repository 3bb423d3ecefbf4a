"""Leaving out of a pickle what any process can work out again."""

from collections.abc import Callable
from functools import cache, cached_property, partial, wraps
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Loader = TypeVar("Loader", bound=Callable[..., NDArray[Any]])

_calls: dict[int, tuple[NDArray[Any], Callable[[], NDArray[Any]]]] = {}  # by the array's id


def constant(load: Loader) -> Loader:
    """Cache a function's arrays for the whole process, and let `as_call` stand in for them."""

    @cache
    @wraps(load)
    def cached(*arguments: Any) -> NDArray[Any]:
        array = load(*arguments)
        array.flags.writeable = False
        _calls[id(array)] = array, partial(cached, *arguments)
        return array

    return cast(Loader, cached)


def as_call(view: NDArray[Any] | None) -> Any:
    """For a view of the whole of a `constant` array, the call that gives it. Else the view."""
    if view is None or id(view.base) not in _calls:
        return view
    array, call = _calls[id(view.base)]
    return call if (view.shape, view.strides) == (array.shape, array.strides) else view


class DropsCaches:
    """Pickles and copies without its cached properties, which are worked out again on use."""

    def __getstate__(self) -> dict[str, Any]:
        state: Any = object.__getstate__(self) or {}
        if isinstance(state, tuple):  # a subclass has slots
            state = (state[0] or {}) | state[1]
        return {
            name: value
            for name, value in dict(state).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)
