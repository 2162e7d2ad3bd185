"""Panels to frozen results, one for each question. No layout and no prose."""
