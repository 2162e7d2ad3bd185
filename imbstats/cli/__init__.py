"""The command line: arguments to one API call, and its result to the output."""
