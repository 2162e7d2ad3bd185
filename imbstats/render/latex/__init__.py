"""LaTeX that compiles whatever the names are, and fits the page."""
