/*-----------------------------------------------------------------------

  File  : cco_sidecar_launch.h

  Contents

  Finding this user's sidecar, and starting it if there is none.
  Functions return NULL on success, else the reason for failure.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef CCO_SIDECAR_LAUNCH

#define CCO_SIDECAR_LAUNCH

#include <stddef.h>

const char* SidecarProbe(const char *path);
const char* SidecarFindOrStart(char *endpoint, size_t size);

#endif
