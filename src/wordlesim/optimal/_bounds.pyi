from typing import final

from wordlesim.optimal._views import Views

@final
class Bounds:
    def __init__(self, views: Views) -> None: ...
