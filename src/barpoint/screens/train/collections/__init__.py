"""Named sets of positions: kept, sent, handed in and printed."""
