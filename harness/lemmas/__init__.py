"""Useful lemmas: measuring the proof shortening ratio, and learning to predict it."""
