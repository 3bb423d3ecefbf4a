from typing import final

from wordlesim.optimal._collisions import Collisions
from wordlesim.optimal._priced import PricedSearch
from wordlesim.optimal._search import Search

@final
class SafestSearch(PricedSearch):
    def __init__(self, lossless: Search, collisions: Collisions, loss: int) -> None: ...
