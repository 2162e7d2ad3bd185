"""The public functions, each a verb of the command: read, select, analyse, present."""
