"""The offline half of Lemmata: proving, measuring, learning, and working with proofs."""
