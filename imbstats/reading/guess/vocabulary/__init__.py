"""What names mean. All the words are in `words.toml`."""
