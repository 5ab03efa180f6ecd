/*-----------------------------------------------------------------------

  File  : cco_slices.c

  Contents

  Starting, suspending and measuring the processes of a portfolio.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#define _GNU_SOURCE

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <cio_signals.h>
#include "cco_premises.h"
#include "cco_slices.h"

/* Fewer formulas are clausified sooner than a process is copied. */
#define MIN_FORMULAS_TO_SHARE 48

#define MAX_RUNS_OF_CUTS 4

RunCell Runs[MAX_SLICES];
int     RunCount;

static pid_t    scheduler;
static sigset_t caller_mask, child_signal;

/* In a slice's process: */
static Run_p own_run;
static int   own_channel = -1;


static void adopt_process(Process_p process, pid_t pid)
{
   process->pid = pid;
   clock_getcpuclockid(pid, &process->clock);
}


static double process_time(Process_p process)
{
   struct timespec used;

   if(process->pid && clock_gettime(process->clock, &used) == 0)
   {
      process->time = used.tv_sec+used.tv_nsec/1e9;
   }
   return process->time;
}


static void end_process(Process_p process)
{
   if(process->pid)
   {
      process_time(process);
      kill(process->pid, SIGKILL);
      waitpid(process->pid, NULL, 0);
   }
   process->pid = 0;
}


/* Return the number in a process's file that the format picks out. */

static long read_proc(pid_t pid, const char *name, const char *format)
{
   char line[256];
   long res = 0;
   FILE *file;

   snprintf(line, sizeof(line), "/proc/%d/%s", pid, name);
   if(pid && (file = fopen(line, "r")))
   {
      while(fgets(line, sizeof(line), file) && sscanf(line, format, &res) != 1)
      {
         /* Read on */
      }
      fclose(file);
   }
   return res;
}


/* This counts a shared page in full, and is quick. */

static long resident_size(pid_t pid)
{
   return read_proc(pid, "statm", "%*d %ld")*sysconf(_SC_PAGESIZE);
}


/* This divides a shared page among its users, and walks all pages. */

static long proportional_size(pid_t pid)
{
   return read_proc(pid, "smaps_rollup", "Pss: %ld")*KILO;
}


static void die_with_scheduler(void)
{
   prctl(PR_SET_PDEATHSIG, SIGKILL);
   if(getppid() != scheduler)
   {
      _exit(PARENT_REQUEST);
   }
}


/* Like fork(), but the new process too is a child of the scheduler. */

static pid_t fork_sibling(void)
{
   pid_t res = syscall(SYS_clone, CLONE_PARENT|SIGCHLD, 0, 0, 0, 0);

   if(res == 0)
   {
      die_with_scheduler();
   }
   return res;
}


static void become(Run_p run)
{
   dup2(run->output, STDOUT_FILENO);
   Account = run->account;
   own_run = run;
}


static void close_channel(void)
{
   close(own_channel);
   own_channel = -1;
}


static void copy_output(int from, off_t size, FILE *out)
{
   char    buffer[16384];
   ssize_t count;

   for(off_t done=0; (count = pread(from, buffer, MIN((off_t)sizeof(buffer), size-done), done)) > 0;
       done += count)
   {
      fwrite(buffer, 1, count, out);
   }
   fflush(out);
}


/* Fork a slice whenever the scheduler names one, and return in it. It
   starts with what was printed during clausification. */

static void serve_family(off_t printed)
{
   int clausifier_output = own_run->output, number;

   while((number = SliceAwaitRequest()) != LAST_REQUEST)
   {
      if(SliceGrantRequest(number))
      {
         copy_output(clausifier_output, printed, stdout);
         return;
      }
   }
   _exit(PARENT_REQUEST);
}


static void forget_output(Run_p run)
{
   if(ftruncate(run->output, 0) == 0)
   {
      lseek(run->output, 0, SEEK_SET);
   }
}


static bool has_relative_to_start(Run_p family, Run_p except)
{
   FOR_EACH_RUN(run)
   {
      if(run != except && run->family == family && run->state == Unstarted)
      {
         return true;
      }
   }
   return false;
}


static void end_family(Run_p family)
{
   if(family->clausifier)
   {
      close(family->channel);
      end_process(&family->clausified);
      family->clausifier = NULL;
   }
}


/* Fork a process that starts from the parsed problem. */

static pid_t fork_parsed(Run_p run)
{
   long  formulas = run->slice->premises ? run->slice->premises : PremisesCount();
   int   channel[2] = {-1, -1};
   pid_t res;

   if((run->slice->cuts || (formulas >= MIN_FORMULAS_TO_SHARE && has_relative_to_start(run->family, run))) &&
      !socketpair(AF_UNIX, SOCK_STREAM|SOCK_CLOEXEC, 0, channel))
   {
      run->family->clausifier = run;
      run->family->channel    = channel[0];
   }
   fflush(NULL);
   if(!(res = fork()))
   {
      die_with_scheduler();
      sigprocmask(SIG_SETMASK, &caller_mask, NULL);
      become(run);
      GlobalOut     = stdout;
      GlobalOutFD   = STDOUT_FILENO;
      SilentTimeOut = true;
      own_channel   = channel[1];
   }
   else if(channel[1] >= 0)
   {
      close(channel[1]);
   }
   return res;
}


/* Have the family's clausified process fork. */

static pid_t fork_clausified(Run_p run)
{
   int   number = run-Runs, channel = run->family->channel;
   pid_t res;

   return send(channel, &number, sizeof(number), MSG_NOSIGNAL) == sizeof(number) &&
      recv(channel, &res, sizeof(res), MSG_WAITALL) == sizeof(res) ? res : -1;
}


static void take_process(Run_p run, pid_t pid)
{
   if(pid > 0)
   {
      run->state = Running;
      adopt_process(&run->process, pid);
   }
   else if(pid < 0)
   {
      RunEnd(run);
   }
}


/* Return true in the process that is to keep the tree of goals. */

static bool start_cuts(Run_p run)
{
   pid_t pid = run->family->clausifier ? -1 : fork_parsed(run);

   if(pid > 0)
   {
      adopt_process(&run->family->clausified, pid);
   }
   if(pid)
   {
      RunResume(run);
   }
   return !pid;
}


static void add_run(Slice_p slice)
{
   Run_p run = &Runs[RunCount];

   *run = (RunCell){.slice = slice, .account = AccountOfSlice(RunCount++),
                    .output = memfd_create("slice", MFD_CLOEXEC), .family = Runs};
   while(!SlicesClausifyAlike(run->family->slice, slice))
   {
      run->family++;
   }
}


void RunsOpen(Slice_p slices, int count, int cores)
{
   int spare = MAX_SLICES-count;

   scheduler = getpid();
   for(Slice_p slice = slices; slice < slices+count; slice++)
   {
      add_run(slice);
      for(int i=1; slice->cuts && i<MIN(cores, MAX_RUNS_OF_CUTS) && spare; i++, spare--)
      {
         add_run(slice);
      }
   }
   signal(SIGCHLD, SIG_DFL);
   sigemptyset(&child_signal);
   sigaddset(&child_signal, SIGCHLD);
   sigprocmask(SIG_BLOCK, &child_signal, &caller_mask);
}


/* Are its family's clauses ready? */

bool RunIsClausified(Run_p run)
{
   Run_p family = run->family;
   pid_t pid;

   if(family->clausifier && !family->clausified.pid &&
      recv(family->channel, &pid, sizeof(pid), MSG_DONTWAIT) == sizeof(pid))
   {
      adopt_process(&family->clausified, pid);
   }
   return family->clausified.pid;
}


/* A run waits for the member of its family that is clausifying. */

bool RunCanStart(Run_p run)
{
   return run->state == Unstarted && (!run->family->clausifier || RunIsClausified(run));
}


/* Start the run's process, and return true in it. */

bool RunStart(Run_p run)
{
   pid_t pid;

   if(run->slice->cuts && run->output >= 0)
   {
      return start_cuts(run);
   }
   pid = run->output < 0 ? -1 : RunIsClausified(run) ? fork_clausified(run) : fork_parsed(run);
   take_process(run, pid);
   if(pid && run->family->clausified.pid && (pid < 0 || !has_relative_to_start(run->family, run)))
   {
      end_family(run->family);
   }
   return !pid;
}


void RunSuspend(Run_p run)
{
   kill(run->process.pid, SIGSTOP);
   run->state = Suspended;
}


/* A run of cuts that is between two searches begins the next. */

void RunResume(Run_p run)
{
   if(run->process.pid)
   {
      kill(run->process.pid, SIGCONT);
      run->state = Running;
   }
   else
   {
      forget_output(run);
      take_process(run, run->family->clausifier && RunIsClausified(run) ? fork_clausified(run) : -1);
   }
}


/* If so, the status is its exit code, or -1 after a signal. */

bool RunHasExited(Run_p run, int *status)
{
   siginfo_t info = {0};

   if(!run->process.pid || waitid(P_PID, run->process.pid, &info, WEXITED|WNOHANG|WNOWAIT) ||
      !info.si_pid)
   {
      return false;
   }
   *status = info.si_code == CLD_EXITED ? info.si_status : -1;
   return true;
}


/* A run of cuts goes on after its search. Any other ends with it. */

void RunEndSearch(Run_p run)
{
   RunEnd(run);
   if(run->slice->cuts)
   {
      run->earlier_time     += run->process.time;
      run->process.time      = 0;
      run->account->finished = false;
      run->state             = Suspended;
   }
}


void RunEnd(Run_p run)
{
   end_process(&run->process);
   run->state = Ended;
   if(run->family->clausifier == run && !RunIsClausified(run))
   {
      end_family(run->family);
   }
}


double RunTime(Run_p run)
{
   return (run->state == Running ? process_time(&run->process) : run->process.time)+
      run->earlier_time+run->account->sidecar_usec/1e6;
}


void RunCopyOutput(Run_p run, FILE *out)
{
   copy_output(run->output, lseek(run->output, 0, SEEK_END), out);
}


/* Return the CPU time of all runs, with the sidecar's. */

double RunsTime(void)
{
   double res = 0;

   FOR_EACH_RUN(run)
   {
      res += RunTime(run)+process_time(&run->clausified);
   }
   return res;
}


static long runs_memory(long (*size_of)(pid_t))
{
   long res = size_of(scheduler);

   FOR_EACH_RUN(run)
   {
      res += size_of(run->process.pid)+size_of(run->clausified.pid);
   }
   return res;
}


/* Do all the processes together hold more than so many bytes? Finding
   their shared pages is slow, so that is done only when the last count,
   with all that they may have copied or gained since, is too much. */

bool RunsExceed(rlim_t memory)
{
   static long shared_twice = 0;
   static int  calls = 0;
   long        resident = runs_memory(resident_size);

   if((rlim_t)resident <= memory ||
      ((rlim_t)(resident-shared_twice/2) <= memory && ++calls%8))
   {
      return false;
   }
   shared_twice = resident-runs_memory(proportional_size);
   return (rlim_t)(resident-shared_twice) > memory;
}


/* Wait until a process ends, but no longer than this. */

void RunsWait(double seconds)
{
   struct timespec wait = {0, (long)(seconds*1e9)};

   sigtimedwait(&child_signal, NULL, &wait);
}


/* End the runs of cuts, and print which parts of the goal they proved. */

void RunsPrintParts(FILE *out)
{
   FOR_EACH_RUN(run)
   {
      if(run->slice->cuts)
      {
         RunEnd(run);
      }
   }
   FOR_EACH_RUN(run)
   {
      if(run->slice->cuts && run->clausified.pid)
      {
         int last = LAST_REQUEST;

         forget_output(run->clausifier);
         send(run->channel, &last, sizeof(last), MSG_NOSIGNAL);
         /* The channel closes when all is printed. */
         recv(run->channel, &last, sizeof(last), 0);
         RunCopyOutput(run->clausifier, out);
      }
   }
}


void RunsClose(void)
{
   FOR_EACH_RUN(run)
   {
      if(run->process.pid)
      {
         kill(run->process.pid, SIGKILL);
      }
   }
   FOR_EACH_RUN(run)
   {
      RunEnd(run);
   }
   FOR_EACH_RUN(run)
   {
      end_family(run);
   }
   sigprocmask(SIG_SETMASK, &caller_mask, NULL);
}


/* A slice's process calls this once it has clausified. It returns once
   for each member of the family that starts, with that slice. */

Slice_p SliceClausified(void)
{
   if(own_channel >= 0)
   {
      off_t printed;
      pid_t pid;

      fflush(NULL);
      printed = lseek(STDOUT_FILENO, 0, SEEK_CUR);
      if(!(pid = fork_sibling()))
      {
         serve_family(printed);
      }
      else if(pid > 0)
      {
         send(own_channel, &pid, sizeof(pid), MSG_NOSIGNAL);
      }
      close_channel();
   }
   return own_run->slice;
}


/* In the process that a family forks from: return the number of the
   run that the scheduler wants a process for, or LAST_REQUEST. */

int SliceAwaitRequest(void)
{
   int res;

   return read(own_channel, &res, sizeof(res)) == sizeof(res) ? res : LAST_REQUEST;
}


/* Fork that process, and return true in it. */

bool SliceGrantRequest(int number)
{
   pid_t pid = fork_sibling();

   if(pid)
   {
      send(own_channel, &pid, sizeof(pid), MSG_NOSIGNAL);
   }
   else
   {
      become(&Runs[number]);
      close_channel();
   }
   return !pid;
}


void SliceDeclineRequest(void)
{
   send(own_channel, &(pid_t){-1}, sizeof(pid_t), MSG_NOSIGNAL);
}
