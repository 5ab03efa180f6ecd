% The image under a composition.
include('Axioms/sets.ax').
fof(image_of_compose, conjecture, ![R,S,A]: subset(image(compose(R,S),A), image(S,image(R,A)))).
