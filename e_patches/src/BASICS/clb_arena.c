/*-----------------------------------------------------------------------

  File  : clb_arena.c

  Contents

  Memory cells at the same addresses in every run.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#include <errno.h>
#include <sys/mman.h>
#include "clb_memory.h"

#define ARENA_STEP (2*MEGA)

/* libzmq aborts when malloc() fails, so under a memory limit the
   arena has to be the first to run out. */
#define ARENA_HEADROOM (8*MEGA)

bool   ArenaActive = false;
size_t ArenaMapped = 0;

static size_t arena_used = 0;


/* Map one more step. Return false if that address is taken. */

static bool arena_grow(void)
{
   char *wanted = (char*)(ARENA_BASE+ArenaMapped);
   char *block  = mmap(wanted, ARENA_STEP+ARENA_HEADROOM, PROT_READ|PROT_WRITE,
                       MAP_PRIVATE|MAP_ANONYMOUS, -1, 0);

   if(block == MAP_FAILED)
   {
      /* This fails alike, and ends E with its usual message. */
      free(SecureMalloc(ARENA_STEP+ARENA_HEADROOM));
      return false;
   }
   if(block != wanted)
   {
      munmap(block, ARENA_STEP+ARENA_HEADROOM);
      return false;
   }
   munmap(block+ARENA_STEP, ARENA_HEADROOM);
   madvise(block, ARENA_STEP, MADV_HUGEPAGE);
   ArenaMapped += ARENA_STEP;
   return true;
}


/* Return a cell of less than MEM_ARR_SIZE bytes. Freed cells go on
   E's free lists, never back to the system. */

void* ArenaAlloc(size_t size)
{
   size_t aligned = (size+7) & ~(size_t)7;

   if(UNLIKELY(arena_used+aligned > ArenaMapped) && !arena_grow())
   {
      ArenaActive = false;
      return SecureMalloc(size);
   }
   arena_used += aligned;
   return (void*)(ARENA_BASE+arena_used-aligned);
}
