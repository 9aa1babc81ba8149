"""One game with a friend, turn after turn on the board."""
