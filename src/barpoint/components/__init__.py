"""What several screens use. A component is written as a screen is, and the screen that owns it passes messages on."""
