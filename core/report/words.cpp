#include "report/words.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace noisefloor {

std::string Units::level(double value) const {
  if (is_rating) return formatted("{:.0f}", value);
  return is_percent && std::isfinite(value) ? percent(value) : rounded(value);
}

std::string Units::levels(const Interval& interval) const {
  if (is_percent || is_rating)
    return level(std::abs(interval.low) < 1e-9 ? 0 : interval.low) + " to " + level(interval.high);
  // Enough digits to tell the ends apart, however far from 0 they lie.
  int digits = 4;
  while (digits < 15 && interval.low != interval.high &&
         rounded(interval.low, digits - 1) == rounded(interval.high, digits - 1))
    ++digits;
  return rounded(interval.low, digits) + " to " + rounded(interval.high, digits);
}

std::string Units::gap(double value) const {
  if (is_rating) return with_sign(value, 1);
  return is_percent ? with_sign(100 * value, 2) : (value > 0 ? "+" : "") + rounded(value);
}

std::string Units::gaps(const Interval& interval) const {
  return gap(interval.low) + " to " + gap(interval.high);
}

std::string Units::amount(double value) const {
  return is_percent ? fixed(100 * value, std::abs(value) < 0.01 ? 2 : 1) : rounded(value, 3);
}

std::string Units::size(double value) const { return amount(value) + suffix(); }

std::string Units::given(double value) const {
  return is_percent ? plain_points(value) : rounded(value, 8);
}

std::string chance_text(double chance) {
  return chance > 0.9995 ? "over 99.9%" : (chance < 0.0005 ? "under 0.1%" : percent(chance));
}

Units units_of(const Estimand& estimand) {
  return {estimand.metric.is_rate(), estimand.scores.is_rated()};
}

const char* name_of(Test test) {
  constexpr std::array names{"exact McNemar",
                             "exact sign-flip",
                             "paired t",
                             "cluster-robust (CR2) t",
                             "t over reruns",
                             "zero-variance bound",
                             "Fisher's exact",
                             "padded paired t",
                             "cluster-robust (CR1) t",
                             "unpaired t",
                             "sign test",
                             "t over seeds",
                             "Welch's t",
                             "normal test",
                             "t on ratings",
                             "exact dealing of passes",
                             "Banerjee's t over seeds",
                             "order-statistic",
                             "Rogan–Gladen"};
  return names.at(std::to_underlying(test));
}

const char* name_of(IntervalMethod method) {
  constexpr std::array names{"Wilson",
                             "melded",
                             "Newcombe",
                             "t",
                             "padded t",
                             "normal",
                             "percentile bootstrap",
                             "cluster-robust (CR2) t",
                             "Korn–Graubard",
                             "zero-variance bound",
                             "confidence sequence",
                             "unseen-failures",
                             "t over seeds",
                             "Bradley–Terry",
                             "Bayesian bootstrap",
                             "order-statistic",
                             "Rogan–Gladen",
                             "beta-binomial"};
  return names.at(std::to_underlying(method));
}

std::string interval_label(double alpha) { return rounded(100 * (1 - alpha), 10) + "% interval"; }

bool is_of_totals(const Estimand& estimand) { return estimand.scores.questions.size() == 0; }

std::string setting_of(const Estimand& estimand, Scope scope) {
  if (scope == Scope::clusters) return "on other " + plural(estimand.scores.clusters.noun);
  if (scope != Scope::questions && is_of_totals(estimand))
    return scope == Scope::seeds ? "on these questions, with other seeds"
                                 : "on these questions, over many reruns";
  if (scope == Scope::seeds) return "with other seeds and questions";
  return scope == Scope::questions ? "on other questions like these" : "over many reruns";
}

std::string allowance_of(const Estimand& estimand, Scope scope) {
  if (scope == Scope::reruns) return "Allowing for luck between reruns";
  if (scope == Scope::seeds && !is_of_totals(estimand)) return "Allowing for seeds and questions";
  return "Allowing for the choice of " + plural(unit_of(estimand, scope));
}

std::string interval_label(const Estimand& estimand, Scope scope, double alpha) {
  if (scope == Scope::questions) return interval_label(alpha);
  return formatted("{}, {},", interval_label(alpha), lowercase(allowance_of(estimand, scope)));
}

Range gains_of(const Estimand& estimand, const Interval& gaps) {
  return estimand.metric.lower_is_better ? Range{-gaps.high, -gaps.low}
                                         : Range{gaps.low, gaps.high};
}

void name_sides(Forest& forest, const Estimand& estimand, const Comparison& comparison) {
  forest.is_b_low = estimand.metric.lower_is_better;
  forest.low_side = comparison.name_a() + " better";
  forest.high_side = comparison.name_b() + " better";
  if (forest.is_b_low) std::swap(forest.low_side, forest.high_side);
}

std::string open_gains_text(Range gains, Units units) {
  if (std::isinf(gains.low) && std::isinf(gains.high)) return "better or worse by any amount";
  const bool is_low_known = std::isfinite(gains.low);
  const double known = is_low_known ? gains.low : -gains.high;
  const char* open = is_low_known ? "better" : "worse";
  if (known == 0) return formatted("no different, or {} by any amount", open);
  if (known > 0) return formatted("{} {}, or any amount more", units.size(known), open);
  return formatted("up to {} {}, or {} by any amount", units.size(-known),
                   is_low_known ? "worse" : "better", open);
}

std::string count_text(const RunEstimate& level, Units units) {
  if (!level.passed) return units.level(level.mean.value_or(0));
  return whole(*level.passed) + (level.questions ? " of " + whole(*level.questions) : "");
}

void add_decision(View& view, const Decision& decision, const std::string& seen,
                  std::string_view caution) {
  const auto append = [](std::string& text, const std::string& more) {
    if (!more.empty()) text += (text.empty() ? "" : " ") + more;
  };
  if (!decision.doubts.empty()) {
    const Note& note = decision.doubts.front().note;
    const std::string& remedy = decision.doubts.front().remedy;
    view.title = "Undecided";
    view.tone = "neutral";
    view.sentence = note.message;
    append(view.sentence, seen);
    view.advice = caution;
    if (!remedy.empty())
      view.notes.push_back({note.code, remedy, note.choices, note.options, note.weight});
  }
  if (decision.doubts.empty()) append(view.title, decision.holds_only);
  for (const std::string& sentence : decision.narrowings) append(view.sentence, sentence);
  for (const std::string& remark : decision.remarks) append(view.basis, remark);
}

std::string in_words(std::span<const std::string> parts) {
  if (parts.size() == 1) return parts.front();
  return formatted("{} and {}", join(parts.first(parts.size() - 1), ", "), parts.back());
}

std::string on_text(const Estimand& estimand, std::optional<double> questions) {
  if (!estimand.is_weighted()) return questions ? " on " + counted(*questions, "question") : "";
  const auto weights = estimand.weights();
  const bool are_equal = std::ranges::count(weights, weights.front()) == std::ssize(weights);
  return formatted(
      " on the {}average of {}", are_equal ? "" : "weighted ",
      counted(std::ranges::count_if(weights, [](double it) { return it > 0; }), "benchmark"));
}

std::string weights_text(const Estimand& estimand, std::span<const double> weights) {
  constexpr std::size_t most_named = 12;
  if (!estimand.is_weighted()) return "every question weighs the same";
  const auto count_of = [&](double weight) { return std::ranges::count(weights, weight); };
  const double usual = *std::ranges::max_element(weights, {}, count_of);
  if (count_of(usual) == std::ssize(weights)) return "every benchmark weighs the same";
  const auto share = [](double weight) { return rounded(100 * weight, 3) + "%"; };
  const bool has_rest = count_of(usual) > 2;
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < weights.size(); ++at) {
    if (has_rest && weights[at] == usual) continue;
    parts.push_back(formatted("{} {}{}", estimand.scores.benchmarks[at].name,
                              parts.empty() ? "weighs " : "", share(weights[at])));
  }
  if (parts.size() > most_named) return "the benchmarks have unequal weights";
  if (has_rest)
    parts.push_back(
        formatted("each of the other {} {}", whole(count_of(usual)), "benchmarks " + share(usual)));
  return in_words(parts);
}

Section ids_section(std::string id, std::string title, const Estimand& estimand,
                    const std::vector<Index>& questions) {
  return {.id = std::move(id),
          .title = std::move(title) + formatted(" ({})", whole(questions.size())),
          .ids = estimand.scores.questions.of(questions)};
}

std::optional<Section> weights_section(const Estimand& estimand) {
  if (!estimand.is_weighted()) return std::nullopt;
  Table table{{"Benchmark", "Questions", "Weight"}, "lrr"};
  for (const Benchmark& benchmark : estimand.scores.benchmarks)
    table.rows.push_back({benchmark.name, whole(benchmark.questions.size()),
                          percent(estimand.weights()[table.rows.size()])});
  return Section{
      .id = "weights", .title = "How the benchmarks are weighed", .table = table, .folded = true};
}

void abridge(Section& section, std::size_t most, std::string_view noun) {
  if (!section.table || section.table->rows.size() <= most) return;
  section.paragraphs.push_back(formatted("The first {} of {} are shown; the JSON has all.", most,
                                         counted(section.table->rows.size(), noun)));
  section.table->rows.resize(most);
}

}  // namespace noisefloor
