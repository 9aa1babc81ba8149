"""The front page of Matches: the player's results, and every match on this device."""
