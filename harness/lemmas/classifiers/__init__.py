"""Training and evaluating the classifiers of useful lemmas: the paper's three, and ours."""
