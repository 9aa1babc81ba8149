"""What the screens that show leaks share."""
