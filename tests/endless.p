% Condensed detachment derives tautologies without end, and the goal is not one.
cnf(detach, axiom, ~t(i(X,Y)) | ~t(X) | t(Y)).
cnf(k, axiom, t(i(X,i(Y,X)))).
cnf(s, axiom, t(i(i(X,i(Y,Z)),i(i(X,Y),i(X,Z))))).
cnf(contraposition, axiom, t(i(i(n(X),n(Y)),i(Y,X)))).
cnf(goal, negated_conjecture, ~t(i(a,b))).
