% De Morgan's law for set difference.
include('Axioms/sets.ax').
fof(de_morgan, conjecture, ![A,B,C]: minus(A,union(B,C)) = meet(minus(A,B),minus(A,C))).
