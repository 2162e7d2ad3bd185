"""C4.5, release 8 (Quinlan, 1993 and 1996)."""
