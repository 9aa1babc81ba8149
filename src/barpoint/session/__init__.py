"""A match being played: the pending play, dice, clocks, automatic turns and taking back. It is all pure."""
