"""What the compiled modules share."""
