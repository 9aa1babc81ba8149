"""The page itself: the only code that touches the DOM or storage. Private."""
