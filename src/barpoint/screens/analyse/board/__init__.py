"""The Analyse place: one board on which any position is set up, analysed and followed further."""
