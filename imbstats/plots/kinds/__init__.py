"""One module per kind of figure, each with a `draw(ax, pen, spec)`."""
