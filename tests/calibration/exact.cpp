// The methods for one pass/fail answer a question, by enumeration. The textbook's is Wald's.
#include <utility>

#include "base/text.hpp"
#include "cell.hpp"
#include "stats/power/mcnemar_power.hpp"
#include "stats/power/melded_power.hpp"
#include "stats/rates/confidence_sequence.hpp"
#include "stats/rates/fisher.hpp"
#include "tables.hpp"

namespace noisefloor::calibration {
namespace {

Errors exactly(const char* method, double limit, double ours, double textbook) {
  return {method, limit, ours, ours, textbook};
}

bool wald_misses(double estimate, double variance, double truth) {
  static const double z = normal_upper_quantile(alpha / 2);
  return std::abs(estimate - truth) > (z * std::sqrt(std::max(0.0, variance))) + 1e-12;
}

Errors of_wilson(double n) {
  constexpr int rates = 97;
  double ours = 0;
  double textbook = 0;
  for (int step = 0; step < rates; ++step) {
    const double rate = 0.02 + (0.01 * step);
    for_each_count({n, rate}, [&](double passed, double chance) {
      const Interval interval = wilson_interval({passed, n}, alpha);
      if (rate < interval.low || rate > interval.high) ours += chance / rates;
      if (wald_misses(passed / n, bernoulli_variance(passed / n) / n, rate))
        textbook += chance / rates;
    });
  }
  return exactly("Wilson: misses, averaged over rates", 0.07, ours, textbook);
}

Errors of_pair(double n, Discordance chances, double gap) {
  double rejected = 0;
  double textbook = 0;
  for_each_table(n, chances, [&](PairedTable table, double chance) {
    const double seen = (table.b_only - table.a_only) / n;
    if (gap == 0 && chance > 1e-13 && mcnemar_p(table) <= alpha) rejected += chance;
    if (wald_misses(seen, ((table.disagreements() / n) - (seen * seen)) / n, gap))
      textbook += chance;
  });
  if (gap == 0) {
    Errors errors = exactly("McNemar: false alarms", alpha, rejected, textbook);
    const double disagreement = chances.a_only + chances.b_only;
    const double telling =
        telling_gap * std::sqrt(disagreement / (n + (telling_gap * telling_gap)));
    if (n >= 20 && telling <= disagreement)
      errors.power = mcnemar_power(std::llround(n), discordance(disagreement, telling), alpha);
    return errors;
  }
  const double above = MeldedPower(std::llround(n), gap, alpha).at(chances);
  const double below =
      MeldedPower(std::llround(n), -gap, alpha).at({chances.b_only, chances.a_only});
  return exactly("Melded: misses", 0.07, above + below, textbook);
}

Errors of_fisher(double n, double other_n, double rate) {
  double ours = 0;
  double textbook = 0;
  for_each_count({n, rate}, [&](double a, double of_a) {
    for_each_count({other_n, rate}, [&](double b, double of_b) {
      if (of_a * of_b < 1e-10) return;
      if (fisher_p({a, n}, {b, other_n}) <= alpha) ours += of_a * of_b;
      const double variance =
          (bernoulli_variance(a / n) / n) + (bernoulli_variance(b / other_n) / other_n);
      if (wald_misses((b / other_n) - (a / n), variance, 0)) textbook += of_a * of_b;
    });
  });
  Errors errors = exactly("Fisher: false alarms", alpha, ours, textbook);
  const auto excess = [&](double other) {
    return other - rate -
           (telling_gap *
            std::sqrt((bernoulli_variance(rate) / n) + (bernoulli_variance(other) / other_n)));
  };
  if (n < 20 || excess(1) < 0) return errors;
  const double ahead = find_root(excess, rate, 1);
  double power = 0;
  for_each_count({n, rate}, [&](double a, double of_a) {
    for_each_count({other_n, ahead}, [&](double b, double of_b) {
      if (of_a * of_b > 1e-7 && b / other_n > a / n && fisher_p({a, n}, {b, other_n}) <= alpha)
        power += of_a * of_b;
    });
  });
  errors.power = power;
  return errors;
}

/// The truth lies at the minimum. The textbook looks at Wilson's interval after every run.
Errors of_sequence(int most_runs, double rate) {
  const Chances ours = SequentialTrial(most_runs, rate, alpha).at(rate).chances;
  std::vector<double> undecided{1};
  double textbook = 0;
  for (int n = 1; n <= most_runs; ++n) {
    undecided.push_back(0);
    for (int k = n; k >= 0; --k) {
      undecided[k] = (undecided[k] * (1 - rate)) + (k > 0 ? undecided[k - 1] * rate : 0);
      const Interval interval = wilson_interval({1.0 * k, 1.0 * n}, alpha);
      if (rate < interval.low || rate > interval.high) textbook += std::exchange(undecided[k], 0);
    }
  }
  Errors errors = exactly("Until decided: wrong decisions", alpha, ours.pass + ours.fail, textbook);
  const double ahead = rate + (telling_gap * std::sqrt(bernoulli_variance(rate) / most_runs));
  if (most_runs >= 20 && ahead < 1)
    errors.power = SequentialTrial(most_runs, rate, alpha).at(ahead).chances.pass;
  return errors;
}

}  // namespace

void add_exact_cells(Cells& cells) {
  for (const double n : {5, 10, 20, 50, 100, 500, 5000}) {
    const auto add = [&](const std::string& setting, auto measure) {
      cells.push_back({setting, n, [=](Random&) { return std::vector{measure()}; }});
    };
    add("rates .02 to .98", [=] { return of_wilson(n); });
    for (const double rate : {.02, .1, .3, .5, .7, .9, .98}) {
      const std::string setting = formatted("rate {}", rate);
      if (n <= 500) {
        add(setting, [=] { return of_fisher(n, n, rate); });
        add(setting + ", against twice as many", [=] { return of_fisher(n, 2 * n, rate); });
        add(setting, [=] { return of_sequence(static_cast<int>(n), rate); });
      }
      for (const double rho : {-.2, 0.0, .3, .6, .9}) {
        for (const double gap : {0.0, .01, .1, .4}) {
          const Range possible = gaps_at_correlation(rate, rho);
          if (gap < possible.low || gap > possible.high || rate + gap >= 1) continue;
          const Discordance chances = discordance(disagreement_at(rate, rate + gap, rho), gap);
          add(formatted("{}, gap {}, ρ {}", setting, gap, rho),
              [=] { return of_pair(n, chances, gap); });
        }
      }
    }
  }
}

}  // namespace noisefloor::calibration
