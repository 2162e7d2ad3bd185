"""Questions about the folds or runs of each data set."""
