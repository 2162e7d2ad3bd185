"""Two methods on the same data sets or folds: tests, and the sizes of their differences."""
