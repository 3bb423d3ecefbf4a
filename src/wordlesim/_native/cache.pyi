from typing import Self, final

@final
class Cache:
    def __new__(cls, most_bytes: int) -> Self: ...
