"""What a player keeps getting wrong, and the positions in which they did."""
