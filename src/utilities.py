"""wordlesim's all-greens count, under WordleSim's module name."""

from wordlesim import run_simulation

__all__ = ["run_simulation"]
