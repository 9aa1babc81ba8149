"""A game on the board, whoever the opponent is. The screen that owns it makes each decision final in its own way."""
