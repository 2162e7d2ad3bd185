"""Compare methods over many data sets."""
