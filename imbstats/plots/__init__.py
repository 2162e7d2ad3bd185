"""Figures. Only `drawing` and the layouts behind it import matplotlib."""
