// The checks on which answers there are: those with no score, with no cost, with an error, or with
// a retry.
#include <cmath>

#include "analysis/decide/checks.hpp"
#include "analysis/infer/benchmarks.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "stats/rates/fisher.hpp"

namespace noisefloor {
namespace {

/// Welch's z beyond which the questions that one run lacks are unlike the rest.
constexpr double unlike_z = 1.96;

/// "89 answers of tuned have"
std::string answers_of(std::size_t count, const Run* run, std::string_view verb) {
  return formatted("{}{} {}", counted(count, "answer"),
                   run == nullptr ? "" : " of " + run->called("a run"), verb);
}

/// Whether a run's scores on some questions differ from its others. With no others, nothing shows
/// that they do not.
bool are_unlike_the_rest(const Answers& run, std::span<const Index> questions) {
  std::array<std::vector<double>, 2> scores;
  for (Index question = 0; question + 1 < run.starts.size() && !questions.empty(); ++question) {
    if (run.has(question))
      scores.at(std::ranges::binary_search(questions, question) ? 0 : 1)
          .push_back(run.moments(question).mean);
  }
  if (scores[0].size() < 2 || scores[1].size() < 2) return scores[0].size() >= 2;
  const Estimate some = mean_estimate(moments_of(scores[0]));
  const Estimate rest = mean_estimate(moments_of(scores[1]));
  return std::abs(difference_of(some.value, rest.value)) > unlike_z * std::hypot(some.se, rest.se);
}

/// A run that is known to lack something, where neither its own questions nor another run's show
/// what.
const Run* of_unknown_extent(const Hearing& hearing) {
  const auto is_cut = [](const Run* run) { return run->account.why_cut() != nullptr; };
  const std::vector<const Run*> runs = hearing.runs();
  for (const Run* run : runs) {
    if (is_cut(run) && (run->account.missing + run->answers().lost.size() == 0 ||
                        std::ranges::all_of(runs, is_cut)))
      return run;
  }
  return nullptr;
}

/// The least and the greatest score, as the worst and the best; or nothing if no score can stand
/// for an answer that is missing.
std::optional<std::pair<double, double>> worst_and_best(const Estimand& estimand) {
  const auto range = estimand.stand_ins();
  if (!range) return std::nullopt;
  return estimand.metric.lower_is_better ? std::pair(range->high, range->low)
                                         : std::pair(range->low, range->high);
}

/// Whether something shows that the questions without a score are not like the others.
bool are_telling(const Hearing& hearing, std::span<const Index> of_favoured,
                 std::span<const Index> of_other) {
  const Trial& trial = hearing.trial;
  const auto lacks_a_benchmark = [&](const Run* run) {
    return !benchmarks_lacking(*trial.estimand, *run).empty();
  };
  // Of unpaired runs, nothing can show that they are like them.
  return trial.estimand->scores.are_unpaired ||
         are_unlike_the_rest(trial.other->answers(), of_favoured) ||
         are_unlike_the_rest(trial.favoured->answers(), of_other) ||
         std::ranges::any_of(hearing.runs(), lacks_a_benchmark);
}

/// A battle has no other run's score to go by. What tells is that the leader's lack a verdict more
/// often than the other battles do.
std::optional<Doubt> check_battles(const Hearing& hearing) {
  const Account& own = hearing.trial.favoured->account;
  if (own.left_out == 0) return std::nullopt;
  const auto blanks_in = [](const Account& it) {
    return Count{static_cast<double>(it.left_out), static_cast<double>(it.left_out + it.answers)};
  };
  const Count of_leader = blanks_in(own);
  Count rest{-of_leader.passed, -of_leader.total};
  // Each battle stands in the accounts of two runs.
  for (const Run& run : hearing.trial.estimand->scores.runs)
    rest = {rest.passed + (blanks_in(run.account).passed / 2),
            rest.total + (blanks_in(run.account).total / 2)};
  const std::string fact =
      formatted("{} of the {} of {} had no verdict", whole(of_leader.passed),
                counted(of_leader.total, "battle"), hearing.trial.favoured->name);
  if (hearing.said.missing || rest.total < 1 || of_leader.rate() <= rest.rate() ||
      fisher_p(of_leader, rest) > 2 * normal_cdf(-unlike_z))
    return remark(fact + ", and that is left out.");
  return Doubt{{"missing_changes_verdict",
                fact + ", which is more than in the other battles and may hide its losses.",
                {{"missing", "skip", "Leave them out"}}},
               "Get their verdicts, or leave them out."};
}

}  // namespace

std::optional<Doubt> check_unscored(const Hearing& hearing) {
  const Trial& trial = hearing.trial;
  if (trial.estimand->scores.is_rated()) return check_battles(hearing);
  const Choice skip{"missing", "skip", "Leave them out"};
  const Run* cut = hearing.said.missing == Missing::skip || hearing.names_a_winner()
                       ? nullptr
                       : of_unknown_extent(hearing);
  if (cut != nullptr) {
    return Doubt{{"missing_changes_verdict",
                  formatted("Not all of {} is here, and the rest could change this. {}",
                            cut->called("the run"), cut->account.why_cut()->message),
                  {{"missing", "skip", "Judge what is there"}}},
                 "Finish the run, or judge what is there."};
  }

  const Answers nothing;
  const Answers& favoured = trial.favoured->answers();
  const Answers& other = trial.other == nullptr ? nothing : trial.other->answers();
  const std::vector<Index> of_favoured = favoured.unscored();
  const std::vector<Index> of_other = other.unscored();
  const std::size_t count =
      trial.estimand->scores.is_duel() ? of_favoured.size() : of_favoured.size() + of_other.size();

  if (count == 0 || (hearing.said.is_random_part && !hearing.said.missing)) return std::nullopt;
  const Run* lone = of_favoured.empty()
                        ? trial.other
                        : (of_other.empty() && trial.other != nullptr ? trial.favoured : nullptr);
  const std::string fact = answers_of(count, lone, count == 1 ? "has no score" : "have no score");
  if (hearing.said.missing) return remark(fact + ", and that is left out as asked.");
  if (hearing.names_a_winner() && !are_telling(hearing, of_favoured, of_other))
    return remark(fact + ", but nothing shows those questions to be unlike the rest.");

  Doubt doubt{{"missing_changes_verdict", fact, {skip}},
              "Get their scores, or say how to count them."};
  Features failing = features_of(trial.estimand->scores);
  failing.insert(failing.end(), hearing.provisional.features.begin(),
                 hearing.provisional.features.end());
  failing.push_back(Feature::missing_fail);
  const Metric& metric = trial.estimand->metric;
  if (metric.range && !conflict_among(failing))
    doubt.note.choices.insert(doubt.note.choices.begin(),
                              {"missing", "fail", "Count them as failures"});
  const auto ends = worst_and_best(*trial.estimand);
  if (!ends) {
    doubt.note.message += ", and nothing limits how far that could move the result.";
    if (trial.estimand->is_mean()) doubt.note.options = {{"score_range", "LOW:HIGH"}};
    return doubt;
  }
  const auto [worst, best] = *ends;
  std::string condition = "went against " + trial.favoured->called("it");
  if (trial.estimand->is_mean() && (of_other.empty() || of_favoured.empty()))
    condition = of_other.empty() ? "failed" : "passed";
  return hearing.after_trying(
      hearing.judge_with(favoured.with_unscored_as(worst), other.with_unscored_as(best)),
      (count == 1 ? "if it " : "if they ") + condition, doubt);
}

std::optional<Doubt> check_costs(const Hearing& hearing) {
  const std::size_t count = hearing.provisional.unknown_costs;
  if (count == 0) return std::nullopt;
  const std::string fact = answers_of(count, nullptr, count == 1 ? "has" : "have") +
                           " no cost, no score, or a cost of 0 beside real ones";
  if (hearing.said.missing == Missing::skip)
    return remark(fact + ", and that is left out as asked.", "missing_costs");
  return Doubt{{"missing_costs",
                fact + ", which could break the limit.",
                {{"missing", "skip", "Leave them out"}},
                {},
                Severity::serious},
               "Get their costs, or leave them out."};
}

std::optional<Doubt> check_errors(const Hearing& hearing) {
  const Trial& trial = hearing.trial;
  const auto has_errors = [](const Run* run) { return run->account.errored > 0; };
  if (std::ranges::none_of(hearing.runs(), has_errors)) return std::nullopt;
  if (hearing.said.errors) {
    const bool are_skipped = has_errors(trial.favoured) && trial.favoured->answers().errored() == 0;
    if (!are_skipped) return std::nullopt;
    return remark(answers_of(trial.favoured->account.errored, trial.favoured,
                             "errored, and that is left out as asked."));
  }
  Answers favoured = trial.favoured->answers();
  // A call that errors at once has a fine latency, so a quantile takes it at its very worst.
  const bool is_quantile = trial.estimand->scores.as<Quantile>() != nullptr;
  const auto failing = is_quantile ? worst_and_best(*trial.estimand)->first
                                   : trial.estimand->scores.metric.failing_score();
  std::size_t flattering = 0;
  for (std::size_t at = 0; at < favoured.all.size(); ++at) {
    if (favoured.all[at].status != Status::errored || favoured.scores[at] == failing) continue;
    ++flattering;
    favoured.scores[at] = failing.value_or(favoured.scores[at]);
  }
  // Where a failure has no score of its own, such answers can only be left out.
  const bool can_fail = failing && (trial.estimand->is_mean() || is_quantile);
  if (flattering > 0 && !can_fail) favoured = favoured.without_errors();
  const std::size_t of_other = trial.other == nullptr ? 0 : trial.other->account.errored;
  if (flattering + of_other == 0) return std::nullopt;

  std::vector<std::string> facts;
  if (of_other > 0) facts.push_back(answers_of(of_other, trial.other, "errored"));
  if (flattering > 0)
    facts.push_back(answers_of(flattering, trial.favoured, "scored despite an error"));
  std::string condition =
      flattering == 0 || !can_fail
          ? "without those"
          : (of_other == 0 ? "if those failed" : "if the errors counted against it");
  const Answers other =
      trial.other == nullptr ? Answers{} : trial.other->answers().without_errors();
  auto outcome = hearing.judge_with(favoured, other);
  // A pass that survives errors and blanks one at a time may not survive both.
  const auto ends = worst_and_best(*trial.estimand);
  if (outcome == Outcome::pass && ends && !hearing.names_a_winner() && !hearing.said.missing &&
      favoured.unscored().size() + other.unscored().size() > 0) {
    outcome = hearing.judge_with(favoured.with_unscored_as(ends->first),
                                 other.with_unscored_as(ends->second));
    condition += ", and with the worst of what has no score";
  }
  const char* skip = of_other > 0 && has_errors(trial.favoured)
                         ? "Leave out the errors of both runs"
                         : "Leave out what errored";
  return hearing.after_trying(
      outcome, condition,
      {{"errors_change_verdict",
        join(facts, " and "),
        {{"errors", "skip", skip}, {"errors", "keep", "Keep the scores as they are"}}},
       "Run those again, or say how errors count."});
}

std::optional<Doubt> check_retries(const Hearing& hearing) {
  const Trial& trial = hearing.trial;
  const std::size_t count = trial.favoured->answers().passes_on_retry();
  if (count == 0) return std::nullopt;
  const std::string fact = answers_of(count, trial.favoured, "passed only on a retry");
  if (hearing.said.retries) return remark(fact + ", and that counts as asked.");
  const Answers other =
      trial.other == nullptr ? Answers{} : trial.other->answers().on_first_tries();
  const bool is_beside_total = trial.other != nullptr && trial.other->is_total();
  return hearing.after_trying(
      is_beside_total ? std::nullopt
                      : hearing.judge_with(trial.favoured->answers().on_first_tries(), other),
      "on first tries alone",
      {{"retries_change_verdict",
        fact,
        {{"retries", "fail", "Count first tries alone"},
         {"retries", "keep", "Count them as passed"}}},
       "Say how retries count."});
}

}  // namespace noisefloor
