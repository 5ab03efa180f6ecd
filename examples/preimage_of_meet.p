% The preimage under a function preserves intersections.
include('Axioms/sets.ax').
fof(preimage_of_meet, conjecture, ![F,A,B]:
    (function(F) => subset(meet(preimage(F,A),preimage(F,B)), preimage(F,meet(A,B))))).
