from typing import Self, final

from wordlesim.optimal._views import Views

@final
class Bounds:
    def __new__(cls, views: Views) -> Self: ...
