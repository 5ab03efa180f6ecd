% The range of an inverse is the domain.
include('Axioms/sets.ax').
fof(range_of_inverse, conjecture, ![R]: range(inverse(R)) = domain(R)).
