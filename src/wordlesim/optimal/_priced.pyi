from typing_extensions import disjoint_base

from wordlesim._native.cache import Cache
from wordlesim.optimal._collisions import Collisions
from wordlesim.optimal._families import Families
from wordlesim.optimal._search import Search

@disjoint_base
class PricedSearch(Search):
    def __init__(
        self,
        collisions: Collisions,
        cache: Cache,
        left: int,
        breadth: int,
        families: Families | None,
        losses: Search | None,
        step: int,
        loss: int,
    ) -> None: ...
