// How many questions, what gap, what power or what width: whichever the inputs leave open.
#include "analysis/plan/design.hpp"

namespace noisefloor {

Unknown unknown_of(const PlanInputs& inputs) {
  if (!inputs.questions) return Unknown::questions;
  if (inputs.goal() == Goal::width) return Unknown::half_width;
  return inputs.delta || inputs.margin ? Unknown::power : Unknown::delta;
}

Maybe<double> Solution::operator[](Unknown unknown) const {
  if (unknown == Unknown::questions) return questions;
  if (unknown == Unknown::half_width) return half_width;
  return unknown == Unknown::delta ? delta : power;
}

Solution solve(const Design& design) {
  const PlanInputs& in = design.inputs();
  const double delta = in.delta.value_or(0);
  const Maybe<std::int64_t> questions =
      in.questions ? design.in_whole_units(*in.questions) : design.questions_for(delta);
  if (in.goal() == Goal::width) {
    const auto no_test = unavailable("no_test", "A plan for an interval's width tests no gap.");
    return {questions, no_test, no_test,
            questions.transform([&](std::int64_t n) { return design.half_width(n); })};
  }
  if (!questions) return {questions, delta, std::unexpected(questions.error())};
  const Maybe<double> gap = unknown_of(in) == Unknown::delta ? design.gap_for(*questions) : delta;
  return {questions, gap,
          gap.transform([&](double found) { return design.power(*questions, found); })};
}

}  // namespace noisefloor
