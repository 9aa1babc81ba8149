"""What the page shows, as plain data and markup. Private."""
