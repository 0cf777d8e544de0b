// A series of runs: its records, where it levels off, and what to ship.
#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/change/views.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_records_named = 4;

std::string records_text(const Progress& progress) {
  const auto records = std::ranges::count_if(progress.steps, &Step::is_record);
  if (records == 0)
    return formatted("Nothing later beats the score of {}.", progress.steps.front().label);
  const std::string start =
      formatted("Over {}, the score set {}", counted(progress.steps.size(), "run"),
                counted(records, "record"));
  if (!progress.is_tested) return start + ", which cannot all be tested.";
  std::vector<std::string> real;
  for (const Step& step : progress.steps) {
    if (step.is_real) real.push_back(step.label);
  }
  if (real.empty())
    return formatted("{}, and {} could be luck.", start, records == 1 ? "that" : "each");
  const auto luck = records - std::ssize(real);
  return formatted("{}. {} real ({}){}.", start,
                   real.size() == 1 ? "One was" : whole(real.size()) + " were",
                   real.size() > most_records_named ? "the last is " + real.back() : in_words(real),
                   luck == 0 ? "" : formatted(", and {} could be luck", whole(luck)));
}

std::string plateau_text(const Progress& progress, Units units) {
  const std::vector<Step>& steps = progress.steps;
  if (!progress.is_tested) return "";
  if (progress.plateau + 1 == steps.size())
    return formatted(" It was still improving at the end: {} is surely better than {}.",
                     steps.back().label, steps[steps.size() - 2].label);
  std::string text =
      formatted(" Nothing after {} is surely better than it", steps[progress.plateau].label);
  if (progress.hidden_gain > 0)
    text +=
        formatted(", though a gain of up to {} could be hidden", units.size(*progress.hidden_gain));
  if (progress.has_fallen)
    text += formatted(". The last, {}, is surely worse than the best", steps.back().label);
  return text + ".";
}

std::string progress_title(const Progress& progress) {
  if (progress.plateau + 1 == progress.steps.size()) return "Still improving";
  return "No sure gain after " + progress.steps[progress.plateau].label;
}

Section records_section(const Progress& progress, Units units, double alpha) {
  Table table{{capitalised(progress.noun), "Score", capitalised(interval_label(alpha)), "Record",
               "p against the last real one"},
              "lrrlr"};
  table.marked_row = progress.best;
  for (const Step& step : progress.steps) {
    const auto& interval = step.estimate.interval;
    const char* unless_real = step.p ? "could be luck" : "not tested";
    const char* record = step.is_real ? "real" : unless_real;
    table.rows.push_back({step.label.substr(step.number ? progress.noun.size() + 1 : 0),
                          units.level(*step.estimate.mean),
                          interval ? units.levels(*interval) : "none", step.is_record ? record : "",
                          step.p ? p_text(*step.p, progress.alpha) : ""});
  }
  return {.id = "progress",
          .title = "In order",
          .paragraphs = {formatted("A record is a score above all before it. It is real if it "
                                   "beats the last real one, or the first run, with p at most {}: "
                                   "α over the {} later runs.",
                                   rounded(progress.alpha, 3), whole(progress.steps.size() - 1))},
          .table = table};
}

}  // namespace

void tell_progress(const Estimand& estimand, const Progress& progress, const Decision& decision,
                   View& view) {
  const Units units = units_of(estimand);
  if (!decision.doubts.empty() || !progress.is_tested) {
    view.sentence += " " + records_text(progress);
    return;
  }
  const Step& best = progress.steps[progress.best];
  view.title = progress_title(progress);
  view.sentence = records_text(progress) + plateau_text(progress, units);
  for (const std::string& sentence : decision.narrowings) view.sentence += " " + sentence;
  view.advice = formatted(
      "To ship one, take {}, which scored {}{}. If the runs were made by looking at these "
      "questions, as a prompt optimiser's are, check it on fresh ones.",
      best.label, units.level(*best.estimate.mean),
      decision.verdict() == Verdict::leader ? " and is surely the best"
                                            : ", though others are too close to call");
  view.afterword = !progress.best_afresh
                       ? ""
                       : formatted("Expect about {} from {} afresh.",
                                   units.level(*progress.best_afresh), best.label);
}

Curve progress_curve(const Progress& progress, Units units, const std::string& score,
                     double alpha) {
  const bool has_numbers = progress.steps.front().number.has_value();
  Curve curve{has_numbers ? capitalised(progress.noun) : capitalised(progress.noun) + ", in order",
              capitalised(score),
              {{capitalised(score), "headline"},
               {interval_label(alpha), "aside"},
               {"", "aside"},
               {"Last real record", "pass"}}};
  if (units.is_percent) curve.y_suffix = "%";
  double held = *progress.steps.front().estimate.mean;
  curve.y_range = Range{held * units.scale(), held * units.scale()};
  for (const Step& step : progress.steps) {
    const double mean = *step.estimate.mean;
    const auto& interval = step.estimate.interval;
    const bool has_ends = interval && interval->is_bounded();
    const Range ends = units.scaled(has_ends ? *interval : Interval{mean, mean, {}});
    if (step.is_real) held = mean;
    curve.y_range =
        Range{std::min(curve.y_range->low, ends.low), std::max(curve.y_range->high, ends.high)};
    const char* record = step.is_real ? ", a real record" : ", a record that could be luck";
    curve.points.push_back(
        {step.number.value_or(static_cast<double>(curve.points.size() + 1)),
         {mean * units.scale(), has_ends ? std::optional(ends.low) : std::nullopt,
          has_ends ? std::optional(ends.high) : std::nullopt, held * units.scale()},
         formatted("{}: {}{}{}", step.label, units.level(mean),
                   interval ? formatted(" ({})", units.levels(*interval)) : "",
                   step.is_record ? record : "")});
  }
  curve.starts_at_zero = false;
  curve.marked_point = progress.best;
  return curve;
}

std::vector<Section> progress_sections(const Estimand& estimand, const Progress& progress,
                                       double alpha) {
  const Units units = units_of(estimand);
  Section chart{.id = "curve",
                .title = "The curve",
                .curve = progress_curve(progress, units, estimand.nouns.score_or(), alpha),
                .is_picture = true};
  if (progress.is_tested && progress.plateau + 1 < progress.steps.size()) {
    chart.curve->threshold = chart.curve->points[progress.plateau].x;
    chart.paragraphs = {
        "Nothing to the right of the dashed line is surely better than the run on it."};
  }
  return {chart, records_section(progress, units, alpha)};
}

std::string signals_sentence(const Suite& suite) {
  std::vector<std::string> noisy;
  for (const BenchmarkSignal& signal : suite.signals) {
    if (signal.is_too_noisy) noisy.push_back(suite.benchmarks()[signal.benchmark].name);
  }
  if (noisy.empty()) return "";
  return formatted(" {} of the {} {} too noisy to watch: {}.", whole(noisy.size()),
                   counted(suite.benchmarks().size(), "benchmark"),
                   noisy.size() == 1 ? "is" : "are", quote_some(noisy, 3));
}

Section signals_section(const Suite& suite) {
  Table table{{"Benchmark", "Signal to noise", "Worth watching"}, "lrl"};
  for (const auto& [benchmark, ratio, is_too_noisy] : suite.signals)
    table.rows.push_back({suite.benchmarks()[benchmark].name,
                          std::isinf(ratio) ? "no noise" : fixed(ratio, 1),
                          is_too_noisy ? "too noisy" : "yes"});
  return {.id = "signals",
          .title = "Which benchmarks to watch",
          .paragraphs = {"Signal to noise is the range of a benchmark's scores over the standard "
                         "deviation of its last five. It is too noisy if noise alone could give "
                         "that ratio, and its scores show no trend."},
          .table = table};
}

}  // namespace noisefloor
