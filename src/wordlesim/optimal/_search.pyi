from typing_extensions import disjoint_base

from wordlesim._native.cache import Cache
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._families import Families

UNSOLVABLE: int

@disjoint_base
class Search:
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
