"""Where the page starts. Private."""
