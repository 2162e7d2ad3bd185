"""Questions about all the methods at once: their order, and whether any differs."""
