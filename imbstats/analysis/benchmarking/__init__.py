"""Questions of a benchmark: aggregates with intervals, trends and power."""
