"""The one way to leave caches out of a pickle."""

from functools import cached_property
from typing import Any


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
