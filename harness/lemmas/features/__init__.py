"""What the classifiers see of a lemma. All of it is known before any sub-search runs."""
