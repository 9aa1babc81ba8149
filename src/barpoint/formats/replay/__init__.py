"""From what a file states to a match, by playing it through under the rules."""
