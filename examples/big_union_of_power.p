% Every set is the union of its subsets.
include('Axioms/sets.ax').
fof(big_union_of_power, conjecture, ![A]: big_union(power(A)) = A).
