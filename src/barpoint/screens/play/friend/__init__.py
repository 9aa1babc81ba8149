"""Playing a friend: invitations, the game itself, and watching."""
