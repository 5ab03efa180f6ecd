"""The compiled path from a batch of clauses to their priorities.

`batch.score_batch` is the loop. Kernels check no bounds: `records.index_records` vets every word
of a batch before any other kernel reads it.
"""
