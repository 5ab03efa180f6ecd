/*-----------------------------------------------------------------------

  File  : cco_sidecar.c

  Contents

  The ZeroMQ connection to a sidecar.

  libzmq is loaded on first use: it and its dependencies take longer to
  load than E needs for an easy problem, and unguided runs do without.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#define _GNU_SOURCE

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <zmq.h>
#include "cco_sidecar.h"
#include "cco_sidecar_launch.h"
#include "cco_timebudget.h"

#define WAIT_STEP_MSEC    25
#define MAX_TEXT_BYTES    (64*1024)
#define THREAD_STACK_SIZE (MEGA/2)
#define KEY_LENGTH        40

enum {ReplyMagic, ReplyVersion, ReplyRefused, ReplyMicroseconds, ReplyHeaderSize};

#define ZMQ_FUNCTIONS(DO) DO(ctx_new) DO(ctx_term) DO(socket) DO(close) \
   DO(setsockopt) DO(getsockopt) DO(connect) DO(send) DO(recv)
#define DECLARE(name) __typeof__(zmq_##name) *name;
#define LOAD(name)    zmq.name = dlsym(library, "zmq_" #name);

char       SidecarEndpoint[PATH_MAX] = "";
const char SidecarGone[] = "the sidecar has gone";

static struct {ZMQ_FUNCTIONS(DECLARE)} zmq;

static void *context = NULL, *dealer = NULL;
static char *reply_buffer = NULL;


/* E exits inside its CPU limit handler, where the destructors of
   libzmq's dependencies could wait for a lock that E holds. */

static void exit_without_destructors(int status, void *unused)
{
   fflush(NULL);
   _exit(status);
}


static bool load_zmq(void)
{
   void           *library;
   pthread_attr_t small_stack;

   if(!zmq.recv && (library = dlopen("libzmq.so.5", RTLD_LAZY)))
   {
      ZMQ_FUNCTIONS(LOAD);
      on_exit(exit_without_destructors, NULL);
      /* The stacks of libzmq's threads count against --memory-limit. */
      pthread_attr_init(&small_stack);
      pthread_attr_setstacksize(&small_stack, THREAD_STACK_SIZE);
      pthread_setattr_default_np(&small_stack);
      pthread_attr_destroy(&small_stack);
   }
   return zmq.recv;
}


static void set_option(int option, int value)
{
   zmq.setsockopt(dealer, option, &value, sizeof(value));
}


/* Read prover.key, as "lemmata keys" writes it. */

static bool use_curve_keys(void)
{
   char path[PATH_MAX], keys[3][KEY_LENGTH+1];
   int  options[3] = {ZMQ_CURVE_SERVERKEY, ZMQ_CURVE_PUBLICKEY, ZMQ_CURVE_SECRETKEY};
   char *folder = getenv("LEMMATA_KEYS"), *home = getenv("HOME");
   FILE *file;
   bool res;

   if(folder && *folder)
   {
      snprintf(path, sizeof(path), "%s/prover.key", folder);
   }
   else
   {
      snprintf(path, sizeof(path), "%s/.config/lemmata/prover.key", home ? home : "");
   }
   if(!(file = fopen(path, "r")))
   {
      return false;
   }
   res = fscanf(file, "lemmata-keys 1 %40s %40s %40s", keys[0], keys[1], keys[2]) == 3;
   fclose(file);
   for(int i=0; res && i<3; i++)
   {
      res = zmq.setsockopt(dealer, options[i], keys[i], strlen(keys[i])+1) == 0;
   }
   return res;
}


static void open_socket(void)
{
   sigset_t all, before;
   int64_t  max_reply = WIRE_MAX_WORDS;

   /* libzmq's threads start here, and must not take E's signals. */
   sigfillset(&all);
   pthread_sigmask(SIG_SETMASK, &all, &before);
   context = zmq.ctx_new();
   dealer  = zmq.socket(context, ZMQ_DEALER);
   pthread_sigmask(SIG_SETMASK, &before, NULL);

   zmq.setsockopt(dealer, ZMQ_MAXMSGSIZE, &max_reply, sizeof(max_reply));
   set_option(ZMQ_LINGER, 0);
   set_option(ZMQ_RECONNECT_IVL, -1);
   set_option(ZMQ_RCVTIMEO, WAIT_STEP_MSEC);
}


/* With reconnection off, the socket is writable until its peer goes.
   It stays so if the peer went before the connection was made. */

static bool peer_is_gone(Words_p request)
{
   int    events = 0;
   size_t size   = sizeof(events);

   if(request->words[FrameKindWord] == FramePlan &&
      !strncmp(SidecarEndpoint, "ipc://", 6) && SidecarProbe(SidecarEndpoint+6))
   {
      return true;
   }
   return zmq.getsockopt(dealer, ZMQ_EVENTS, &events, &size) == 0 && !events;
}


/* Wait for the reply, skipping the empty frames by which the sidecar
   checks that we live. Waiting uses no CPU time, so no limit would end
   it. It is counted in steps, as a portfolio may suspend us in it. */

static const char* receive(Words_p request, long capacity, long *size)
{
   double patience = MIN(5.0, MAX(0.5, TimeBudgetRequested()/4)) + request->size*2e-6;

   for(double waited=0; waited < patience;)
   {
      *size = zmq.recv(dealer, reply_buffer, capacity, 0);
      if(*size > 0)
      {
         return NULL;
      }
      if(*size < 0 && peer_is_gone(request))
      {
         return SidecarGone;
      }
      waited += *size < 0 ? WAIT_STEP_MSEC/1e3 : 1e-4;
   }
   return "the sidecar does not answer";
}


/* Connect, unless connected. NULL stands for the default endpoint. */

const char* SidecarConnect(const char *endpoint)
{
   const char *failure = NULL;
   bool       is_local = !endpoint || !strncmp(endpoint, "ipc://", 6);

   if(dealer)
   {
      return NULL;
   }
   if(endpoint)
   {
      snprintf(SidecarEndpoint, sizeof(SidecarEndpoint), "%s", endpoint);
      failure = is_local ? SidecarProbe(endpoint+6) : NULL;
   }
   else
   {
      failure = SidecarFindOrStart(SidecarEndpoint, sizeof(SidecarEndpoint));
   }
   if(failure)
   {
      return failure;
   }
   if(!load_zmq())
   {
      return "libzmq.so.5 is missing (apt-get install libzmq5)";
   }
   open_socket();
   if(!is_local && strncmp(endpoint, "tcp://", 6))
   {
      return "an endpoint starts with ipc:// or tcp://";
   }
   if(!is_local && !use_curve_keys())
   {
      return "a TCP endpoint needs the prover.key that `lemmata keys` makes";
   }
   return zmq.connect(dealer, SidecarEndpoint) ? "cannot connect" : NULL;
}


const char* SidecarRequest(Words_p frame, SidecarReply_p reply)
{
   int32_t    header[ReplyHeaderSize];
   long       size, capacity = MAX_TEXT_BYTES+frame->words[FrameScored]*sizeof(float);
   const char *failure;

   if(frame->size > WIRE_MAX_WORDS)
   {
      return "the problem is too large to send";
   }
   reply_buffer = SecureRealloc(reply_buffer, capacity+1);
   while(zmq.send(dealer, frame->words, frame->size*sizeof(int32_t), ZMQ_DONTWAIT) < 0)
   {
      if(errno != EINTR)
      {
         return SidecarGone;
      }
   }
   if((failure = receive(frame, capacity, &size)))
   {
      return failure;
   }
   memcpy(header, reply_buffer, sizeof(header));
   if(size < (long)sizeof(header) || size > capacity ||
      header[ReplyMagic] != WIRE_MAGIC || header[ReplyMicroseconds] < 0)
   {
      return "the sidecar's reply is malformed";
   }
   if(header[ReplyVersion] != WIRE_VERSION)
   {
      return "the sidecar speaks another protocol version";
   }
   reply_buffer[size] = '\0';
   reply->cpu_time = header[ReplyMicroseconds]/1e6;
   reply->body     = reply_buffer+sizeof(header);
   reply->size     = size-sizeof(header);
   return header[ReplyRefused] ? reply->body : NULL;
}


void SidecarClose(void)
{
   if(context)
   {
      zmq.close(dealer);
      while(zmq.ctx_term(context) && errno == EINTR)
      {
         /* Try again */
      }
      context = dealer = NULL;
   }
}
