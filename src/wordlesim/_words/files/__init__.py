"""Reading word files."""
