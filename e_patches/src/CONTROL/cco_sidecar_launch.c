/*-----------------------------------------------------------------------

  File  : cco_sidecar_launch.c

  Contents

  Finding and starting this user's sidecar.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#define _GNU_SOURCE

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include "cco_sidecar_launch.h"
#include "cco_timebudget.h"
#include "cco_wire.h"

#define SIDECAR_IDLE_SECONDS "600"
#define START_POLL_USEC      5000
#define LOCK_FD              3


static void lift_limit(int resource)
{
   struct rlimit limit;

   getrlimit(resource, &limit);
   limit.rlim_cur = limit.rlim_max;
   setrlimit(resource, &limit);
}


/* Become the sidecar, keeping nothing of E's but the lock: not its
   limits, its process group or its caller's pipes. */

static void exec_sidecar(int lock, char *endpoint)
{
   char program[PATH_MAX+16] = "", self[PATH_MAX] = "";
   char *argv[] = {"lemmata", "serve", "--endpoint", endpoint,
      "--idle", SIDECAR_IDLE_SECONDS, NULL};
   int  null;

   lift_limit(RLIMIT_CPU);
   lift_limit(RLIMIT_DATA);
   dup2(lock, LOCK_FD);
   null = open("/dev/null", O_RDWR);
   for(int fd=0; fd<LOCK_FD; fd++)
   {
      dup2(null, fd);
   }
   closefrom(LOCK_FD+1);
   if(chdir("/") == 0 && readlink("/proc/self/exe", self, sizeof(self)-1) > 0)
   {
      snprintf(program, sizeof(program), "%s/lemmata", dirname(self));
      execv(program, argv);
   }
   execvp(argv[0], argv);
}


/* If no other prover has started a sidecar, start one and return
   true. It holds the folder's lock for as long as it lives. With
   endpoint NULL, only tell whether the lock is free. */

static bool start_if_unlocked(const char *folder, char *endpoint)
{
   int   lock     = open(folder, O_RDONLY|O_DIRECTORY);
   bool  unlocked = flock(lock, LOCK_EX|LOCK_NB) == 0;
   pid_t child;

   if(unlocked && endpoint)
   {
      if((child = fork()) == 0)
      {
         setsid();
         if(fork() == 0)
         {
            exec_sidecar(lock, endpoint);
         }
         _exit(0);
      }
      if(child > 0)
      {
         waitpid(child, NULL, 0);
      }
   }
   close(lock);
   return unlocked;
}


static bool make_private_folder(char *folder, size_t size)
{
   char        *runtime = getenv("XDG_RUNTIME_DIR");
   struct stat info;

   if(runtime && runtime[0] == '/' && access(runtime, W_OK) == 0)
   {
      snprintf(folder, size, "%s/lemmata", runtime);
   }
   else
   {
      snprintf(folder, size, "/tmp/lemmata-%ld", (long)geteuid());
   }
   mkdir(folder, S_IRWXU);
   return lstat(folder, &info) == 0 && S_ISDIR(info.st_mode) &&
      info.st_uid == geteuid() && !(info.st_mode & (S_IRWXG|S_IRWXO));
}


/* Check that a process of this user listens on the socket. ZeroMQ
   itself would wait for one for ever, and talk to anybody. */

const char* SidecarProbe(const char *path)
{
   struct sockaddr_un address = {.sun_family = AF_UNIX};
   struct ucred       peer;
   socklen_t          size = sizeof(peer);
   const char         *failure = NULL;
   int                fd;

   if(strlen(path) >= sizeof(address.sun_path))
   {
      return "the socket's path is too long";
   }
   strcpy(address.sun_path, path);
   fd = socket(AF_UNIX, SOCK_STREAM|SOCK_NONBLOCK, 0);
   if(connect(fd, (struct sockaddr*)&address, sizeof(address)))
   {
      failure = "no sidecar is listening";
   }
   else if(getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) || peer.uid != geteuid())
   {
      failure = "the socket belongs to another user";
   }
   close(fd);
   return failure;
}


/* Write the default endpoint, and see that a sidecar listens there. */

const char* SidecarFindOrStart(char *endpoint, size_t size)
{
   char   folder[PATH_MAX/2];
   bool   is_private = make_private_folder(folder, sizeof(folder));
   bool   started    = false;
   double patience   = MIN(10.0, MAX(3.0, TimeBudgetRequested()/2));

   snprintf(endpoint, size, "ipc://%s/sidecar-%d.sock", folder, WIRE_VERSION);
   if(!is_private)
   {
      return "the socket's folder is not private to this user";
   }
   for(double waited=0; SidecarProbe(endpoint+strlen("ipc://")); waited += START_POLL_USEC/1e6)
   {
      if(waited > patience)
      {
         return "the sidecar is still starting";
      }
      if(start_if_unlocked(folder, started ? NULL : endpoint))
      {
         if(started)
         {
            return "the sidecar did not start; `lemmata serve` shows why";
         }
         started = true;
      }
      usleep(START_POLL_USEC);
   }
   return NULL;
}
