"""Lemmas from searches that found no proof, and proofs that use them as cuts."""
