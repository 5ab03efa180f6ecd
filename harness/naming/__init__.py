"""Naming theorems and lemmas after the conventions of a library. See docs/naming.md."""
