from typing import final

from wordlesim._native.cache import Cache
from wordlesim.optimal._bounds import Bounds
from wordlesim.optimal._search import Search

@final
class LossSearch(Search):
    def __init__(self, bounds: Bounds, cache: Cache) -> None: ...
