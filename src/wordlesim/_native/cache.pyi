from typing import final

@final
class Cache:
    def __init__(self, most_bytes: int) -> None: ...
