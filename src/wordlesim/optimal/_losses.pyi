from typing import final

from wordlesim._native.cache import Cache
from wordlesim.optimal._collisions import Collisions
from wordlesim.optimal._search import Search

@final
class LossSearch(Search):
    def __init__(self, collisions: Collisions, cache: Cache) -> None: ...
