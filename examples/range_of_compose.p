% The range of a composition.
include('Axioms/sets.ax').
fof(range_of_compose, conjecture, ![R,S]: subset(range(compose(R,S)), image(S,range(R)))).
