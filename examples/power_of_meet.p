% The power set of an intersection.
include('Axioms/sets.ax').
fof(power_of_meet, conjecture, ![A,B]: power(meet(A,B)) = meet(power(A),power(B))).
