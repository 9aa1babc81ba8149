"""Analyse: the analysis board, the recorder and the match equity table."""
