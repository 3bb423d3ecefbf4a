"""Games in progress, the ranking of guesses, and decision trees."""
