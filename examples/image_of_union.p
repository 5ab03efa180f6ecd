% Images preserve unions.
include('Axioms/sets.ax').
fof(image_of_union, conjecture, ![R,A,B]: image(R,union(A,B)) = union(image(R,A),image(R,B))).
