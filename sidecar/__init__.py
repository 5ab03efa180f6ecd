"""The online half of Lemmata: scores the clauses that a running E sends."""
