"""The robot, simulations of its games, and the all-greens study."""
