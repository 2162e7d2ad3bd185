"""Class overlap: the data and classifier that its study needs, and a diagnosis of users' data."""
