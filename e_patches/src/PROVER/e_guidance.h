/*-----------------------------------------------------------------------

  File  : e_guidance.h

  Contents

  How eprover's main() takes up guidance. Like e_options.h, this is a
  part of eprover.c, and uses its variables.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef E_GUIDANCE

#define E_GUIDANCE

#include <cco_lookahead.h>
#include <cco_portfolio.h>
#include <cco_timebudget.h>

/* Set in the process of a portfolio slice, where --auto-schedule has
   been dealt with. */
static bool in_portfolio = false;

static long schedule_entry = 0;


/* Return the name of the strategy that --schedule-entry asks for. */

static char* scheduled_strategy(Schedule_p entry)
{
   for(long i=0; i<schedule_entry; i++)
   {
      entry++;
      if(!entry->heu_name || !strcmp(entry->heu_name, "<placeholder>"))
      {
         entry = GetDefaultSchedule();
      }
   }
   return entry->heu_name;
}


/* Make the search repeatable if it is guided or that is asked for.
   Option processing allocates cells, so this cannot wait for it. */

static void prepare_guidance(int argc, char* argv[])
{
   GuidanceSetEndpoint(getenv("LEMMATA_GUIDANCE"));
   for(int i=1; i<argc; i++)
   {
      if(!strcmp(argv[i], "--guidance") || !strncmp(argv[i], "--guidance=", 11))
      {
         GuidanceSetEndpoint(argv[i][10] ? argv[i]+11 : "on");
      }
      ArenaActive |= !strcmp(argv[i], "--repeatable");
   }
   ArenaActive |= GuidanceParms.wanted;
}


/* A plan may shape the search, but not read or write files, change
   limits or output, or change what the problem or the result means. */

static bool is_search_code(int code)
{
   switch(code)
   {
   case OPT_AUTO:
   case OPT_SELECT_STRATEGY:
   case OPT_SCHEDULE_ENTRY:
   case OPT_LOOKAHEAD:
   case OPT_DEF_CNF:
   case OPT_MINISCOPE_LIMIT:
   case OPT_GUIDANCE_SHARE:
   case OPT_GUIDANCE_BATCH:
         return true;
   case OPT_ASSUME_COMPLETENESS:
   case OPT_WATCHLIST:
   case OPT_STATIC_WATCHLIST:
         return false;
   default:
         return code >= OPT_NO_PREPROCESSING && code <= OPT_HEURISTIC;
   }
}


/* Is this one whole search option, with its argument attached? */

static bool is_search_option(const char *option)
{
   size_t length = strcspn(option, "=");

   for(Opt_p opt = opts; option[0] == '-' && opt->option_code; opt++)
   {
      if(opt->shortopt && option[1] == opt->shortopt)
      {
         return is_search_code(opt->option_code) && (opt->type == ReqArg) == (option[2] != '\0');
      }
      if(opt->longopt && option[1] == '-' && strlen(opt->longopt) == length-2 &&
         !strncmp(option+2, opt->longopt, length-2))
      {
         return is_search_code(opt->option_code) &&
            opt->type != (option[length] ? NoArg : ReqArg);
      }
   }
   return false;
}


static bool strategy_was_given(void)
{
   return auto_conf || strategy_scheduling || parse_strategy_filename || select_strategy ||
      !PStackEmpty(hcb_definitions) || strcmp(h_parms->heuristic_name, HCB_DEFAULT_HEURISTIC);
}


/* Put the slice's options before the user's, which override them,
   and process all of them afresh. */

static void adopt_slice(Slice_p slice, int *argc, char ***argv)
{
   static char **merged;

   merged    = SecureMalloc((*argc+slice->option_count+1)*sizeof(char*));
   merged[0] = (*argv)[0];
   memcpy(merged+1, slice->options, slice->option_count*sizeof(char*));
   memcpy(merged+1+slice->option_count, *argv+1, *argc*sizeof(char*));
   *argc += slice->option_count;
   *argv  = merged;

   auto_conf = strategy_scheduling = false;
   HeuristicParmsInitialize(h_parms);
   CLStateFree(process_options(*argc, *argv));
   GuidanceParms.scorer = slice->model;
}


/* Ask for a plan, and settle which strategy and model this process
   searches with. The arguments grow by that strategy's options. */

static void follow_plan(ProofState_p proofstate, int *argc, char ***argv)
{
   SliceCell automatic = {.options = {"--auto"}, .option_count = 1};
   Slice_p   slice = NULL;
   Plan_p    plan  = NULL;

   SieveActive = ArenaActive && problemType != PROBLEM_HO;
   if(!GuidanceParms.wanted || cnf_only || prune_only || app_encode)
   {
      return;
   }
   if(problemType == PROBLEM_HO)
   {
      Warning("guidance is for first-order problems, searching unguided");
      return;
   }
   AccountsOpen();
   plan = PlanRequest(proofstate->signature, is_search_option);
   GuidanceParms.scorer = plan ? plan->base.model : NULL;
   if(strategy_scheduling)
   {
      SidecarClose();
      if(plan && plan->slice_count)
      {
         slice = PortfolioRun(plan, (PortfolioParmsCell){num_cpus, print_statistics, print_rusage});
         in_portfolio = slice;
      }
   }
   else if(!strategy_was_given())
   {
      slice = plan ? &plan->base : &automatic;
   }
   if(slice)
   {
      adopt_slice(slice, argc, argv);
   }
}

#endif
