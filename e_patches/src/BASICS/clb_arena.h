/*-----------------------------------------------------------------------

  File  : clb_arena.h

  Contents

  Memory cells at the same addresses in every run.

  E orders many sets by address and hashes terms by address, so its
  search depends on where malloc() puts things. Cells taken from a
  region at a fixed address make the search repeatable without any
  extra sorting. They are also cheaper, as the region uses huge pages.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CLB_ARENA

#define CLB_ARENA

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ARENA_BASE ((uintptr_t)1<<45)

/* Set before the first cell is allocated, if at all. */
extern bool   ArenaActive;
extern size_t ArenaMapped;

#define ArenaOwns(cell) ((uintptr_t)(cell)-ARENA_BASE < ArenaMapped)

void* ArenaAlloc(size_t size);

#endif
