"""What the page does, with no page: states, intents and updates. Private."""
