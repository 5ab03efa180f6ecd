% Union is commutative.
include('Axioms/sets.ax', [extensionality, subset, union]).
fof(union_commutes, conjecture, ![A,B]: union(A,B) = union(B,A)).
