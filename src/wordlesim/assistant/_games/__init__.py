"""Reading a history: a file of games that somebody has played."""
