"""Wordle's rules: scores, what each mode allows, and contradictions."""
