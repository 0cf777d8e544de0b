// The operations that a request can name.
#pragma once

#include "api/workspace.hpp"

namespace noisefloor {

std::vector<std::string_view> operation_names();

Json answer_describe(Workspace& workspace, Request& request);
Json answer_power(Workspace& workspace, Request& request);

/// What a comparison's runs supply to a plan, for `power` to take as its `pilot`.
Json answer_pilot(Workspace& workspace, Request& request);

/// Runs a plan's check `until` so many draws, which `power` with `check` then finds done.
Json answer_check(Workspace& workspace, Request& request);

Json answer_gate(Workspace& workspace, Request& request);

/// The verdict of a policy, or nothing if the request has only one rule.
std::optional<Json> answer_policy(Workspace& workspace, Request& request);

/// The gate for a candidate that may be stopped early.
Json answer_sequential_gate(Workspace& workspace, Request& request);
/// With `progress` it is that gate, which is then kept. With one further `result` in place of any
/// runs and options, it gives only what a host needs to go on, for constant work.
Json answer_advance(Workspace& workspace, Request& request);
/// Refuses one run given twice. Where only the order of rows or columns made one run A, asks if
/// the names say otherwise. A rule that `judges_b_alone` cannot be tried the other way round, so
/// for that it asks of two inputs too.
void require_baseline_first(const Request& request, const Scores& scores,
                            bool judges_b_alone = false);
/// In seconds, for one run of a command.
std::optional<double> timeout_option(Request& request);
/// A gate's history file, charted.
Json answer_history(Workspace& workspace, Request& request);

Json answer_summarize(Workspace& workspace, Request& request);
Json answer_compare(Workspace& workspace, Request& request);

Json answer_agreement(Workspace& workspace, Request& request);
Json answer_suite(Workspace& workspace, Request& request);
Json answer_leaderboard(Workspace& workspace, Request& request);

/// A board's stability alone. Asking for ever more draws runs it in slices, as the earlier are
/// kept.
Json answer_stability(Workspace& workspace, Request& request);

/// The groups that named inputs form, in order, when they came with none, as in a drop.
Json answer_arrange(Workspace& workspace, Request& request);

/// The runs that the inputs hold, and the metrics to choose from.
Json answer_runs(Workspace& workspace, Request& request);

/// The scale of the scores that a summary or comparison would have.
Json answer_scale(Workspace& workspace, Request& request);

/// A stretch of the ledger, as rows or as CSV.
Json answer_ledger(Workspace& workspace, Request& request);

/// One question's text, target and answers, read again from the files.
Json answer_evidence(Workspace& workspace, Request& request);

/// How some files are read, or the readings to choose from.
Json answer_read(Workspace& workspace, Request& request);

Json answer_import(Workspace& workspace, Request& request);

/// All that an HTML report holds.
Json answer_report(Workspace& workspace, Request& request);

/// The scores of the summary or comparison that a request follows up. That analysis's own options
/// may come along, and change nothing.
const Scores& scores_followed_up(Workspace& workspace, Request& request);

/// From `margin`, or from `printed_margin` for a form, whose user types the units that are printed.
std::optional<double> margin_option(Request& request, const Estimand& estimand);

/// A run's name, level and account.
Json side_json(const Run& run, const RunEstimate& level);

Json evidence_json(const Scores& scores, Index question);

}  // namespace noisefloor
