from typing import final

@final
class Swapper:
    @property
    def nodes(self) -> int: ...
    def shortest(self, letters: bytes, solution: bytes) -> list[tuple[int, int]]: ...
