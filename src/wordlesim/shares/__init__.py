"""Shared grids: finding the day's answer from the colored squares that people post."""

from wordlesim.shares._grids import Share
from wordlesim.shares._infer import infer
from wordlesim.shares._text import parse

__all__ = ["Share", "infer", "parse"]
