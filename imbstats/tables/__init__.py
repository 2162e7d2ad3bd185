"""Results to layouts: the columns, captions and notes of each printed table."""
