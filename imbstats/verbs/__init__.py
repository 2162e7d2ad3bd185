"""The public functions. Each reads, selects, analyses and presents, and is a verb of the command."""
