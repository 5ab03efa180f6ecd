% Domains preserve unions.
include('Axioms/sets.ax').
fof(domain_of_union, conjecture, ![R,S]: domain(union(R,S)) = union(domain(R),domain(S))).
