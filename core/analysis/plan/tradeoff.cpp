#include "analysis/plan/tradeoff.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "stats/numeric/spacing.hpp"

namespace noisefloor {
namespace {

using Option = Tradeoff::Option;

/// The plan with its number of questions left open, and what it found there as its goal.
Design aimed_at(const Design& design, const Solution& solution) {
  PlanInputs in = design.inputs();
  if (unknown_of(in) == Unknown::delta) in.delta = *solution.delta;
  if (unknown_of(in) == Unknown::half_width) in.half_width = *solution.half_width;
  // So that rounding cannot put the plan's own size just short of what it found.
  if (unknown_of(in) == Unknown::delta) in.power -= 1e-9;
  in.questions.reset();
  return Design(in);
}

double cost_of(const PlanInputs& in, std::int64_t questions, std::int64_t answers) {
  return (in.seed_cost.value_or(0) * static_cast<double>(answers * in.runs())) +
         static_cast<double>(questions) *
             (in.question_cost.value_or(0) +
              (in.answer_cost.value_or(0) * static_cast<double>(answers * in.runs())));
}

Option option_of(const Design& goal, std::int64_t answers) {
  const PlanInputs& in = goal.inputs();
  Option option{answers, goal.with_answers(answers).questions_for(in.delta.value_or(0))};
  if (in.answer_cost && option.questions && answers != endless_answers)
    option.cost = cost_of(in, *option.questions, answers);
  return option;
}

/// Tries every number of answers up to 40, and then steps of 5%.
std::optional<Option> cheapest_of(const Design& goal, std::int64_t fewest_questions) {
  std::optional<Option> best;
  for (std::int64_t k = 1; k < endless_answers; k += std::max<std::int64_t>(1, k / 20)) {
    if (best && cost_of(goal.inputs(), fewest_questions, k) >= best->cost) break;
    const Option option = option_of(goal, k);
    if (option.cost && (!best || option.cost < best->cost)) best = option;
  }
  return best;
}

void add_lines(const Design& design, std::int64_t planned, Tradeoff& tradeoff) {
  const std::int64_t units = design.units_in(planned);
  const auto spacing = std::llround(std::max(1.0, round_spacing(2.0 * units, 20)));
  std::set<std::int64_t> sizes{planned};
  for (std::int64_t at = spacing; at <= 2 * units; at += spacing) {
    if (at >= std::max<std::int64_t>(2, units / 5)) sizes.insert(design.questions_in(at));
  }
  tradeoff.questions.assign(sizes.begin(), sizes.end());
  std::set<std::int64_t> answers{design.inputs().seed_sd ? 10 : 1,
                                 design.inputs().answers_per_question, endless_answers};
  for (const std::int64_t usual : {5, 2}) {
    if (answers.size() < 4) answers.insert(usual);
  }
  for (const std::int64_t k : answers) {
    const Design other = design.with_answers(k);
    Tradeoff::Line& line = tradeoff.lines.emplace_back(k);
    for (const std::int64_t questions : sizes) line.figures.push_back(other.figure_at(questions));
  }
}

}  // namespace

Maybe<Tradeoff> tradeoff_of(const Design& design, const Solution& solution) {
  const PlanInputs& in = design.inputs();
  if (const auto found = solution[unknown_of(in)]; !found) return std::unexpected(found.error());
  if (const auto problem = why_no_repeats(design))
    return unavailable("no_tradeoff", problem->message);
  const Design goal = aimed_at(design, solution);
  const Option floor = option_of(goal, endless_answers);
  Tradeoff tradeoff;
  std::set<std::int64_t> answers{1, 2, 3, 5, 10, in.answers_per_question};
  if (in.answer_cost && floor.questions) tradeoff.cheapest = cheapest_of(goal, *floor.questions);
  if (in.seed_sd) {
    answers.erase(1);
    answers.insert({2 * in.answers_per_question, 20});
  }
  if (tradeoff.cheapest) answers.insert(tradeoff.cheapest->answers_per_question);
  answers.erase(endless_answers);
  for (const std::int64_t k : answers) tradeoff.options.push_back(option_of(goal, k));
  tradeoff.options.push_back(floor);
  add_lines(design, *solution.questions, tradeoff);
  return tradeoff;
}

}  // namespace noisefloor
