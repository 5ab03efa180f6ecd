/*-----------------------------------------------------------------------

  File  : ccl_sieve.c

  Contents

  A subsumption filter: a flat array of clause signatures.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include "ccl_sieve.h"

#define SIGNATURE_DEPTH 4
#define HASH_FACTOR     0x9e3779b97f4a7c15ULL

bool SieveActive = false;


static inline uint64_t set_bit(SignatureCell *signature, uint64_t place, long label)
{
   uint64_t hash = (place^(place>>29)^label)*HASH_FACTOR;

   signature->words[hash>>62] |= 1ULL<<((hash>>56)&63);
   return hash;
}


/* Only a symbol at the top of a term is still there in its instances. */

static void add_term(SignatureCell *signature, Term_p term, uint64_t place, int depth)
{
   if(!TermIsTopLevelAnyVar(term) && !TermIsLambda(term) && term->f_code != SIG_TRUE_CODE)
   {
      place = set_bit(signature, place, term->f_code);
      for(int i=0; depth > 1 && i<term->arity; i++)
      {
         add_term(signature, term->args[i], place+((uint64_t)i<<40), depth-1);
      }
   }
}


/* Both sides of an equation count as the same place. Subsumption maps
   literals one to one, so the n-th literal of a sign has a bit too. */

static SignatureCell signature_of(Clause_p clause)
{
   SignatureCell signature = {{0}};
   long          seen[2]   = {0, 0};

   for(Eqn_p lit = clause->literals; lit; lit = lit->next)
   {
      int      positive = EqnIsPositive(lit) ? 1 : 0;
      uint64_t place    = (positive+1)*HASH_FACTOR;

      set_bit(&signature, ~place, ++seen[positive]);
      add_term(&signature, lit->lterm, place, SIGNATURE_DEPTH);
      add_term(&signature, lit->rterm, place, SIGNATURE_DEPTH);
   }
   return signature;
}


static inline bool is_subset(const SignatureCell *small, const SignatureCell *large)
{
   uint64_t extra = 0;

   for(int i=0; i<SIGNATURE_WORDS; i++)
   {
      extra |= small->words[i] & ~large->words[i];
   }
   return !extra;
}


Sieve_p SieveAlloc(void)
{
   return memset(SecureMalloc(sizeof(SieveCell)), 0, sizeof(SieveCell));
}


void SieveFree(Sieve_p junk)
{
   if(junk)
   {
      free(junk->signatures);
      free(junk->clauses);
      free(junk);
   }
}


void SieveInsert(Sieve_p sieve, Clause_p clause)
{
   if(sieve->size == sieve->capacity)
   {
      sieve->capacity   = MAX(256, 2*sieve->size);
      sieve->signatures = SecureRealloc(sieve->signatures, sieve->capacity*sizeof(SignatureCell));
      sieve->clauses    = SecureRealloc(sieve->clauses, sieve->capacity*sizeof(Clause_p));
   }
   sieve->signatures[sieve->size] = signature_of(clause);
   sieve->clauses[sieve->size++]  = clause;
}


void SieveDelete(Sieve_p sieve, Clause_p clause)
{
   for(long i=sieve->size-1; i>=0; i--)
   {
      if(sieve->clauses[i] == clause)
      {
         sieve->size--;
         sieve->signatures[i] = sieve->signatures[sieve->size];
         sieve->clauses[i]    = sieve->clauses[sieve->size];
         return;
      }
   }
}


Clause_p SieveFindSubsumer(Sieve_p sieve, Clause_p candidate, SubsumptionTestFun subsumes)
{
   SignatureCell signature = signature_of(candidate);

   for(long i=0; i<sieve->size; i++)
   {
      if(UNLIKELY(is_subset(&sieve->signatures[i], &signature)) &&
         subsumes(sieve->clauses[i], candidate))
      {
         return sieve->clauses[i];
      }
   }
   return NULL;
}


void SieveFindSubsumed(Sieve_p sieve, Clause_p subsumer, SubsumptionTestFun subsumes,
                       PStack_p res)
{
   SignatureCell signature = signature_of(subsumer);

   for(long i=0; i<sieve->size; i++)
   {
      if(UNLIKELY(is_subset(&signature, &sieve->signatures[i])) &&
         subsumes(subsumer, sieve->clauses[i]))
      {
         PStackPushP(res, sieve->clauses[i]);
      }
   }
}
