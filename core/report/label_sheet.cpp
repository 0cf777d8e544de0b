#include "report/label_sheet.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "estimate/judged.hpp"
#include "estimate/judged_by_design.hpp"
#include "report/csv.hpp"
#include "scores/csv_cell.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor {
namespace {

/// Below what a spreadsheet's cell can hold.
constexpr std::size_t most_sheet_text = 20'000;

/// How many more of a run's failures, and of its passes, the sheet is to take.
std::array<double, 2> quotas_by_verdict(const Scores& scores, const Run& run, double wanted) {
  const Answers& answers = run.answers();
  if (scores.metric.kind != MetricKind::pass_fail || run.account.answers > run.account.questions ||
      scores.is_of_games())
    refuse_option("labelled",
                  "To draw by the judge's verdict, each question needs one pass or failure.",
                  "option_does_not_apply");
  const auto all = static_cast<double>(answers.all.size());
  const auto passes = static_cast<double>(answers.passes());
  wanted = std::min(wanted, all);
  const double best = std::clamp(
      std::round(wanted * share_of_passes_to_label(passes / all)), fewest_labels_of_a_kind,
      std::max(fewest_labels_of_a_kind, wanted - fewest_labels_of_a_kind));
  const double of_passes = std::min({std::max(best, wanted - (all - passes)), passes, wanted});
  return {wanted - of_passes, of_passes};
}

}  // namespace

LabelSheet label_sheet(const Scores& scores, std::int64_t wanted, std::uint64_t seed,
                       LabelDesign design) {
  if (design == LabelDesign::by_label)
    refuse_option("labelled", "The labels are not known yet, so a sheet cannot be drawn by them.");
  if (std::cmp_less(wanted, fewest_labels))
    refuse_option("to_label", formatted("Correcting a judge takes at least {} labelled questions.",
                                        fewest_labels));
  // One side's labels are the other's too.
  const auto runs = std::span(scores.runs).subspan(scores.is_duel() ? 1 : 0);
  std::vector<std::pair<std::uint64_t, Index>> lots;
  for (Index question = 0; question < scores.questions.size(); ++question) {
    if (std::ranges::none_of(runs, [&](const Run& run) { return run.answers().has(question); }))
      continue;
    if (question >= scores.named)
      refuse({.code = "total_needed",
              .message =
                  "Some questions have no name, so they cannot be drawn. Give the list of tasks.",
              .field = "tasks"});
    lots.emplace_back(lot_of(scores.questions[question], seed), question);
  }
  std::ranges::sort(lots);
  const bool is_by_verdict = design == LabelDesign::by_judge;
  if (!is_by_verdict)
    lots.resize(static_cast<std::size_t>(std::min<std::int64_t>(wanted, std::ssize(lots))));
  auto quotas = mapped(is_by_verdict ? runs : runs.first(0), [&](const Run& run) {
    return quotas_by_verdict(scores, run, static_cast<double>(wanted));
  });

  LabelSheet sheet{"model,question_id,sample,label,question,answer,noisefloor_csv,drawn\n", 0, 0};
  for (const auto& [lot, question] : lots) {
    const std::size_t rows_before = sheet.rows;
    for (const Run& run : runs) {
      const Answers& answers = run.answers();
      if (!answers.has(question)) continue;
      if (is_by_verdict &&
          quotas[&run - runs.data()][answers.values(question).front() == 1 ? 1 : 0]-- < 1)
        continue;
      const std::uint32_t sample = Random(lot).below(answers.count(question));
      const Answer& answer = answers.to(question)[sample];
      const auto& fetch = answers.recording_of(answer).evidence;
      const Evidence evidence =
          fetch && answer.row != none ? fetch(answers.detail_of(answer).place) : Evidence{};
      sheet.csv += formatted("{},{},{},,{},{},{},{}\n", text_cell(run.name),
                             text_cell(scores.questions[question]), sample + 1,
                             text_cell(shortened(evidence.question, most_sheet_text)),
                             text_cell(shortened(evidence.answer, most_sheet_text)),
                             is_by_verdict ? newest_csv_version : csv_version, name_of(design));
      ++sheet.rows;
    }
    sheet.questions += sheet.rows > rows_before ? 1 : 0;
  }
  return sheet;
}

}  // namespace noisefloor
