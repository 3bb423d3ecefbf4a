from typing import Self, final

from wordlesim.optimal._views import Views

@final
class Bounds:
    @property
    def views(self) -> Views: ...
    @property
    def nodes(self) -> int: ...
    def __new__(cls, views: Views) -> Self: ...
