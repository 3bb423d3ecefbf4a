from typing_extensions import disjoint_base

from wordlesim._base.tasks import StopFlag
from wordlesim._native.cache import Cache
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._families import Families

UNSOLVABLE: int

@disjoint_base
class Search:
    @property
    def reached(self) -> int: ...
    @property
    def bounds(self) -> Bounds: ...
    def __init__(
        self,
        bounds: Bounds,
        cache: Cache,
        left: int,
        breadth: int,
        families: Families | None,
        losses: Search | None,
    ) -> None: ...
    def play(
        self,
        openers: tuple[int, ...],
        limit: int,
        shard: int,
        shards: int,
        stop: StopFlag,
        deadline: float,
    ) -> int: ...
    def paths(self, openers: tuple[int, ...], shard: int, shards: int) -> list[tuple[int, ...]]: ...
