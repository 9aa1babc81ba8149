"""Chooses the daily puzzles and the lessons' positions from the engine's games against itself."""
