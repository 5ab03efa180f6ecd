/*-----------------------------------------------------------------------

  File  : e_guidance.h

  Contents

  How eprover's main() takes up guidance. Like e_options.h, this is a
  part of eprover.c, and uses its variables.

  This code is released under the GNU General Public Licence.

-----------------------------------------------------------------------*/

#ifndef E_GUIDANCE

#define E_GUIDANCE

#include <cco_cutting.h>
#include <cco_guards.h>
#include <cco_lookahead.h>
#include <cco_portfolio.h>
#include <cco_premises.h>
#include <cco_timebudget.h>
#include <cte_abstraction.h>

/* Set in the process of a portfolio slice, where --auto-schedule has
   been dealt with. */
static bool    in_portfolio = false;
static Slice_p own_slice;

static long schedule_entry = 0, preprocessing_entry = 0;
static bool print_premises = false;
static bool prefers_cuts = false;

/* The command line as the user gave it. */
static int  user_argc;
static char **user_argv;


/* Return the name of the strategy that is so many entries further on. */

static char* scheduled_strategy(Schedule_p entry, long further)
{
   for(long i=0; i<further; i++)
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
   user_argc = argc;
   user_argv = argv;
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

static OptionKind kind_of_code(int code)
{
   switch(code)
   {
   case OPT_PREMISES:
         return OptionPremises;
   case OPT_CUTS:
         return OptionCuts;
   case OPT_AUTO:
   case OPT_SINE:
   case OPT_REL_PRUNE_LEVEL:
   case OPT_DEF_CNF:
   case OPT_MINISCOPE_LIMIT:
   case OPT_PREPROCESSING_ENTRY:
   case OPT_FOOL_UNROLL:
   case OPT_LIFT_LAMBDAS:
   case OPT_LAMBDA_TO_FORALL:
   case OPT_UNROLL_FORMULAS_ONLY:
   case OPT_ETA_NORMALIZE:
         return OptionClausifying;
   case OPT_SELECT_STRATEGY:
   case OPT_SCHEDULE_ENTRY:
   case OPT_LOOKAHEAD:
   case OPT_ABSTRACTION:
   case OPT_DISCHARGE_GUARDS:
   case OPT_GUIDANCE_SHARE:
   case OPT_GUIDANCE_BATCH:
   case OPT_PREINSTANTIATE_INDUCTION:
         return OptionSearch;
   case OPT_ASSUME_COMPLETENESS:
   case OPT_WATCHLIST:
   case OPT_STATIC_WATCHLIST:
         return OptionRefused;
   default:
         return (code >= OPT_NO_PREPROCESSING && code <= OPT_HEURISTIC) ||
            (code >= OPT_ARG_CONG && code <= OPT_MAX_UNIF_STEPS) ? OptionSearch : OptionRefused;
   }
}


/* It must be one whole option, with its argument attached. */

static OptionKind kind_of_option(const char *option)
{
   size_t length = strcspn(option, "=");

   for(Opt_p opt = opts; option[0] == '-' && opt->option_code; opt++)
   {
      if(opt->shortopt && option[1] == opt->shortopt)
      {
         return (opt->type == ReqArg) == (option[2] != '\0') ?
            kind_of_code(opt->option_code) : OptionRefused;
      }
      if(opt->longopt && option[1] == '-' && strlen(opt->longopt) == length-2 &&
         !strncmp(option+2, opt->longopt, length-2))
      {
         return opt->type != (option[length] ? NoArg : ReqArg) ?
            kind_of_code(opt->option_code) : OptionRefused;
      }
   }
   return OptionRefused;
}


static bool strategy_was_given(void)
{
   return auto_conf || strategy_scheduling || parse_strategy_filename || select_strategy ||
      !PStackEmpty(hcb_definitions) || strcmp(h_parms->heuristic_name, HCB_DEFAULT_HEURISTIC);
}


/* Put these options before the user's, which override them, and
   process all of them afresh. */

static void adopt_options(OptionList_p options, int *argc, char ***argv)
{
   static char **merged;

   merged    = SecureRealloc(merged, (user_argc+options->count+1)*sizeof(char*));
   merged[0] = user_argv[0];
   memcpy(merged+1, options->words, options->count*sizeof(char*));
   memcpy(merged+1+options->count, user_argv+1, user_argc*sizeof(char*));
   *argc = user_argc+options->count;
   *argv = merged;
   CLStateFree(process_options(*argc, *argv));
}


/* Forget the strategy that the options have made so far, and begin
   another with these. */

static void begin_strategy(OptionList_p options, int *argc, char ***argv)
{
   auto_conf = strategy_scheduling = false;
   HeuristicParmsInitialize(h_parms);
   adopt_options(options, argc, argv);
}


/* Ask for a plan, and settle which strategy and model this process
   searches with. The arguments grow by that strategy's options. */

static void follow_plan(ProofState_p proofstate, int *argc, char ***argv)
{
   OptionListCell automatic = {{"--auto"}, 1};
   bool           searches  = !cnf_only && !prune_only && !app_encode;
   Plan_p         plan;

   SieveActive = ArenaActive;
   if((PremisesWanted || print_premises || prefers_cuts) && !GuidanceParms.wanted)
   {
      Error("Options --cuts, --premises and --print-premises need --guidance", USAGE_ERROR);
   }
   GuidanceParms.wanted &= searches || PremisesWanted || print_premises;
   if(!GuidanceParms.wanted && !GuidanceParms.recording)
   {
      return;
   }
   if(GuidanceParms.wanted)
   {
      AccountsOpen();
   }
   plan = PlanRequest(proofstate, kind_of_option);
   if(print_premises)
   {
      PremisesPrint(GlobalOut, proofstate);
      OutClose(GlobalOut);
      exit(plan ? NO_ERROR : OTHER_ERROR);
   }
   if(!GuidanceParms.wanted || !searches)
   {
      return;
   }
   GuidanceParms.scorer = plan ? plan->base.model : NULL;
   if(strategy_scheduling)
   {
      PortfolioParmsCell parms = {num_cpus, h_parms->mem_limit, prefers_cuts, print_statistics, print_rusage};

      SidecarClose();
      if(prefers_cuts && GuidanceParms.recording)
      {
         GuidanceParms.records_cuts = true;
         GuidanceRecordProblem(NULL);
         GuidanceWriteFrames(&(WordsCell){0}, false);
      }
      if(plan && (plan->slice_count || prefers_cuts) && (own_slice = PortfolioRun(plan, parms)))
      {
         in_portfolio = true;
         own_slice    = own_slice->cuts ? ProveByCuts(proofstate, plan, own_slice) : own_slice;
         begin_strategy(&own_slice->clausifying, argc, argv);
      }
   }
   else if(!strategy_was_given())
   {
      begin_strategy(plan ? &plan->base.options : &automatic, argc, argv);
   }
}


/* A slice takes up the rest of its options only once it has clauses,
   as the other slices of its family fork from here. */

static void specialise_slice(int *argc, char ***argv)
{
   if(in_portfolio)
   {
      own_slice = own_slice->cuts ? own_slice : SliceClausified();
      adopt_options(&own_slice->options, argc, argv);
      GuidanceParms.scorer = own_slice->model;
      SubgoalClausified();
   }
}

#endif
