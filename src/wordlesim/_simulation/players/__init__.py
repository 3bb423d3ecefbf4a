"""The players that a simulation takes."""
