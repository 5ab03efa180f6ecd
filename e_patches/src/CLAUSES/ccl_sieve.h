/*-----------------------------------------------------------------------

  File  : ccl_sieve.h

  Contents

  A subsumption filter: a flat array of clause signatures.

  A signature has a bit for each symbol at each shallow position of a
  literal of each sign. Instances keep all of them, so a subsumer's bits
  are a subset of the subsumed clause's. A guided search keeps most of
  the clauses that it picks, and with the feature vector trie it spends
  over a third of its time on subsumption.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCL_SIEVE

#define CCL_SIEVE

#include <ccl_clauses.h>

#define SIGNATURE_WORDS 4

typedef struct
{
   uint64_t words[SIGNATURE_WORDS];
}SignatureCell;

typedef struct
{
   SignatureCell *signatures;
   Clause_p      *clauses;
   long          size;
   long          capacity;
}SieveCell, *Sieve_p;

typedef bool (*SubsumptionTestFun)(Clause_p subsumer, Clause_p candidate);

/* The sieve may find another subsumer than the trie does, and so
   change the search. It is for searches that use the arena, which
   differ from those of unpatched E anyway. Set before any index exists. */
extern bool SieveActive;

Sieve_p  SieveAlloc(void);
void     SieveFree(Sieve_p junk);
void     SieveInsert(Sieve_p sieve, Clause_p clause);
void     SieveDelete(Sieve_p sieve, Clause_p clause);
Clause_p SieveFindSubsumer(Sieve_p sieve, Clause_p candidate, SubsumptionTestFun subsumes);
void     SieveFindSubsumed(Sieve_p sieve, Clause_p subsumer, SubsumptionTestFun subsumes,
                           PStack_p res);

#endif
