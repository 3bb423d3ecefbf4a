"""Help with a game that a person plays."""
