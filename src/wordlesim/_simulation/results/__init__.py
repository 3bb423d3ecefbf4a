"""What simulations find: results, comparisons, their intervals and their files."""
