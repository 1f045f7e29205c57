"""Chance: typed draws, the tapes that script them, and the statistics that judge them."""
