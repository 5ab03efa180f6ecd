% Functions compose to a function.
include('Axioms/sets.ax').
fof(functions_compose, conjecture, ![F,G]: ((function(F) & function(G)) => function(compose(F,G)))).
