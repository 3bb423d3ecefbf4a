"""What a player is, and how its games are played."""
