"""The TPTP and TSTP languages: reading and writing problems and proofs."""
