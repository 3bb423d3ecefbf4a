from typing import final

@final
class Swapper:
    def shortest(self, letters: bytes, solution: bytes) -> list[tuple[int, int]]: ...
