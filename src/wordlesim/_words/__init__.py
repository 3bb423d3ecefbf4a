"""Pools of words: their encoding, the word files that people save, and the bundled lists."""
