"""SGF, as GNU Backgammon and PlayStrategy write it."""
