/*-----------------------------------------------------------------------

  File  : cte_abstraction.c

  Contents

  Abstracting a term from the arguments of a variable.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "cte_abstraction.h"

bool UnifyByAbstraction = false;


static Term_p normal_instance(TB_p bank, Term_p term)
{
   return LambdaNormalizeDB(bank, TBInsertNoProps(bank, term, DEREF_ALWAYS));
}


/* The term is under so many lambdas of its own. Return NULL if the
   variable, or a bound variable from outside, would be left in it. */

static Term_p abstracted(TB_p bank, Term_p term, int depth, Term_p var, Term_p *args, int count)
{
   int    first = TermIsLambda(term) ? 1 : 0;
   Term_p parts[term->arity+1];

   for(int i=0; i<count; i++)
   {
      if(term->type == args[i]->type && term == ShiftDB(bank, args[i], depth))
      {
         return TBRequestDBVar(bank, term->type, depth+count-1-i);
      }
   }
   if(!term->arity)
   {
      return term == var || (TermIsDBVar(term) && term->f_code >= depth) ? NULL : term;
   }
   for(int i=0; i<term->arity; i++)
   {
      parts[i] = i < first ? term->args[i] : abstracted(bank, term->args[i], depth+first, var, args, count);
      if(!parts[i])
      {
         return NULL;
      }
   }
   term = TermTopCopyWithoutArgs(term);
   memcpy(term->args, parts, term->arity*sizeof(Term_p));
   return TBTermTopInsert(bank, term);
}


/* Return the value for the head of the applied variable, or NULL. */

Term_p AbstractionBinding(TB_p bank, Term_p flex, Term_p rigid)
{
   int    count = flex->arity-1;
   Term_p var = flex->args[0], args[count], body;

   for(int i=0; i<count; i++)
   {
      args[i] = normal_instance(bank, flex->args[i+1]);
   }
   body = abstracted(bank, normal_instance(bank, rigid), 0, var, args, count);
   return body ? CloseWithTypePrefix(bank, var->type->args, count, body) : NULL;
}
