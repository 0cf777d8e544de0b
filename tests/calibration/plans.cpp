// The power that a plan promises against what the test then delivers. The textbook's size is judged
// by the power that the plan's own method gives it.
#include "analysis/plan/plan.hpp"
#include "base/text.hpp"
#include "cell.hpp"
#include "stats/rates/melded.hpp"
#include "tables.hpp"

namespace noisefloor::calibration {
namespace {

double enumerated_power(const PlanInputs& in, double questions) {
  const double gap = in.delta.value_or(0);
  double power = 0;
  for_each_table(
      questions, discordance(disagreement_at(*in.baseline, *in.baseline + gap, *in.rho), gap),
      [&](PairedTable table, double chance) {
        if (chance < 1e-12) return;
        const bool succeeds = in.margin ? melded_exceeds(table, -*in.margin, alpha)
                                        : table.b_only > table.a_only && mcnemar_p(table) <= alpha;
        power += succeeds ? chance : 0;
      });
  return power;
}

Errors measure(const PlanInputs& in, Random& random) {
  const Plan plan = make_plan(in, std::nullopt);
  const double promised = *plan.solution.power;
  const double textbook = in.power - plan.textbook.actual.value_or(in.power);
  if (plan.design.is_exact()) {
    const double error =
        std::abs(promised - enumerated_power(in, static_cast<double>(*plan.solution.questions)));
    return {"Exact plans: power off its promise", 1e-6, error, error, textbook};
  }
  // The first draws show whether it is worth many more.
  constexpr double limit = 0.02;
  const double answers = static_cast<double>(*plan.solution.questions * in.answers_per_question);
  PlanCheck check(plan.design, plan.solution, {40'000, random.below(1'000'000)});
  double shortfall = 0;
  double se = 0;
  do {
    check.run_until(check.done() + 5000);
    shortfall = promised - check.delivered().value;
    se = std::sqrt(bernoulli_variance(promised) / static_cast<double>(check.done()));
  } while (check.done() < check.draws() && static_cast<double>(check.done()) * answers < 5e7 &&
           std::abs(std::abs(shortfall) - limit) < 3 * se);
  const bool is_warned = std::ranges::any_of(plan.notes, [](const Note& note) {
    return note.code == "few_questions" || note.code == "few_clusters" || note.code == "rough_plan";
  });
  return {"Other plans: power off its promise", limit,    std::abs(shortfall),
          is_warned ? 0 : std::abs(shortfall),  textbook, se};
}

void add_plan(Cells& cells, const std::string& setting, const PlanInputs& in) {
  const Design design(in);
  if (!design.allows(in.delta.value_or(0))) return;
  const double rough_size =
      8 * design.variance_at(0) / std::pow(design.distance(in.delta.value_or(0)), 2);
  if (rough_size > 5000) return;
  cells.push_back({setting, std::ceil(rough_size),
                   [=](Random& random) { return std::vector{measure(in, random)}; }});
}

void add_designs(Cells& cells, const std::string& setting, PlanInputs in) {
  add_plan(cells, setting, in);
  for (const auto& [answers, r] : {std::pair(2, .7), {5, .7}, {10, .95}}) {
    PlanInputs repeated = in;
    repeated.answers_per_question = answers;
    repeated.repeat_correlation = r;
    add_plan(cells, formatted("{}, {} answers at r {}", setting, answers, r), repeated);
  }
  in.icc = .05;
  in.cluster_size = 10;
  add_plan(cells, setting + ", clusters of 10 at ICC .05", in);
  in.icc = .01;
  in.cluster_size.reset();
  in.cluster_sizes = {{231, 1}, {75, 1}, {44, 1}, {34, 1}, {32, 1}, {22, 2},
                      {19, 1},  {10, 1}, {8, 1},  {2, 1},  {1, 1}};
  add_plan(cells, setting + ", SWE-bench's clusters at ICC .01", in);
}

}  // namespace

void add_plan_cells(Cells& cells) {
  for (const double rho : {0.0, .6}) {
    for (const double baseline : {.02, .2, .5, .9}) {
      const std::string setting = formatted("rate {}, ρ {}", baseline, rho);
      for (const double gap : {.03, .08, .3}) {
        if (baseline + gap < 1)
          add_designs(cells, formatted("{}, gap {}", setting, gap),
                      {.delta = gap, .baseline = baseline, .rho = rho});
      }
      add_designs(cells, setting + ", margin .1", {.baseline = baseline, .rho = rho, .margin = .1});
    }
    for (const double gap : {.2, 1.0})
      add_designs(cells, formatted("graded, ρ {}, gap {} sd", rho, gap),
                  {.delta = gap, .variance = 1, .rho = rho});
  }
}

}  // namespace noisefloor::calibration
