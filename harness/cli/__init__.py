"""The `lemmata` command line."""
