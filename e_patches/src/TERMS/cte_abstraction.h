/*-----------------------------------------------------------------------

  File  : cte_abstraction.h

  Contents

  A binding for higher-order unification that solves a flex-rigid pair
  in one step: F s1 .. sn = t has the solution F = ^[X1..Xn]: t', where
  t' is t with Xi for each occurrence of si. Imitation and projection
  need a step for each symbol of t, so their limits cut them off.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CTE_ABSTRACTION

#define CTE_ABSTRACTION

#include <cte_lambda.h>

/* Set by --abstraction. */
extern bool UnifyByAbstraction;

Term_p AbstractionBinding(TB_p bank, Term_p flex, Term_p rigid);

#endif
