% A function maps the preimage of a set into that set.
include('Axioms/sets.ax').
fof(image_of_preimage, conjecture, ![F,B]: (function(F) => subset(image(F,preimage(F,B)),B))).
