"""What a player did or brought is stored, and all else is worked out from that. README.md has the formats."""
