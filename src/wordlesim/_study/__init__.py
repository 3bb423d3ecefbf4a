"""The whole all-greens study: pools, players, and the model of people beside real games."""
