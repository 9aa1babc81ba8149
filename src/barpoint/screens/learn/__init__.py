"""Learn: lessons, the rules and the glossary."""
