"""The table model that every presenter fills and every format prints."""
