#include "read/formats/json/wrapper.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "read/judge_filter.hpp"
#include "read/stated.hpp"
#include "read/table/column_names.hpp"
#include "read/table/question_set_columns.hpp"
#include "read/table/row_reader.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr Words summary_keys(
    "summary stats statistics totals overall metrics aggregate aggregates aggregated "
    "aggregate_metrics overall_metrics summary_metrics metadata meta");
constexpr Words setting_words(
    "config configuration cfg settings args arguments params parameters options info run eval "
    "evaluation grading scoring judge grader evaluator");
constexpr Words stated_rates("pass_rate accuracy resolve_rate overall_accuracy");
/// May as well be the sum of the scores, or be of another metric.
constexpr Words loose_rates("score acc overall_score mean_score average_score avg_score");
/// May as well be the number of tries at each question.
constexpr Words loose_sizes("n count num_samples n_samples");
/// Say how many questions were to be run, where a total is of something else, such as the data set.
constexpr Words subset_sizes(
    "limit max_samples max_examples max_questions sample_size subset_size out_of");
constexpr Words stated_sizes(
    "total total_questions num_questions n_questions total_tests total_cases total_examples "
    "num_examples total_samples total_count n_total");
constexpr Words stated_passes(
    "passed correct resolved num_passed num_correct n_passed n_correct total_passed total_correct "
    "correct_count passed_count");
constexpr Words plain_verdicts(
    "score pass passed correct is_correct success resolved status result");

/// Whether the score is the one verdict that a count of passes would be of, and no side metric.
bool is_main_verdict(const Recording& recording, const Measure& measure) {
  const auto is_verdict = [](const Row& it) { return it.score == 0 || it.score == 1; };
  const auto is_plain = [](const auto& role) {
    return role.first == "score" && plain_verdicts.has(plain_column_name(role.second));
  };
  const auto& roles = recording.columns.roles;
  return (roles.empty() || std::ranges::any_of(roles, is_plain)) &&
         std::ranges::all_of(measure.rows, is_verdict);
}

/// What is stated, each by the last member to do so.
struct Figures {
  std::optional<StatedScore> rate;
  const JsonValue* loose_rate = nullptr;
  std::optional<double> size;
  std::optional<double> loose_size;
  std::optional<double> subset;
  std::optional<double> passes;
};

/// A number, or a text such as "60.0%".
std::optional<StatedScore> rate_in(const JsonValue& value) {
  const std::string_view text = trim(value.text);
  if (!text.ends_with('%')) return stated_rate(text);
  const std::string_view number = trim(text.substr(0, text.size() - 1));
  const auto percent = parse_number(number);
  constexpr double half_a_point = 0.005;
  if (percent && *percent <= 1) return StatedScore{*percent / 100, half_a_point};
  return stated_rate(number);
}

Figures figures_in(const JsonValue& wrapper, bool is_main) {
  Figures figures;
  const auto add = [&](const JsonValue& object, bool sums_up) {
    for (const JsonValue& member : object.children) {
      const std::string name = plain_column_name(member.key);
      if (subset_sizes.has(name) && member.count()) figures.subset = member.number();
      if (!sums_up) continue;
      if (stated_rates.has(name) && rate_in(member) && (is_main || &object == &wrapper))
        figures.rate = rate_in(member);
      if (loose_rates.has(name) && rate_in(member) && is_main) figures.loose_rate = &member;
      if (!member.count()) continue;
      if (stated_sizes.has(name)) figures.size = member.number();
      if (loose_sizes.has(name) && is_main) figures.loose_size = member.number();
      if (stated_passes.has(name)) figures.passes = member.number();
    }
  };
  for (const JsonValue& member : wrapper.children)
    add(member, summary_keys.has(plain_column_name(member.key)));
  add(wrapper, true);
  return figures;
}

std::map<Index, Count> tries_by_question(const Measure& measure) {
  std::map<Index, Count> tries;
  for (const Row& row : measure.rows) {
    Count& own = tries.try_emplace(row.question, Count{0, 0}).first->second;
    own = {own.passed + row.score, own.total + 1};
  }
  return tries;
}

double sum_of_scores(const Measure& measure) {
  double sum = 0;
  for (const Row& row : measure.rows) sum += row.score;
  return sum;
}

/// A figure that has the very name of the records' graded score, and is not its sum.
std::optional<StatedScore> namesake_of_score(const JsonValue& wrapper, const Recording& recording,
                                             const Measure& measure) {
  const auto& roles = recording.columns.roles;
  const auto score = std::ranges::find(roles, "score", &std::pair<std::string, std::string>::first);
  const auto is_rate = [](const Row& it) { return it.score >= 0 && it.score <= 1; };
  if (score == roles.end() || measure.formula != Formula::mean ||
      !std::ranges::all_of(measure.rows, is_rate))
    return std::nullopt;
  const std::string_view name = split(score->second, ',').front();
  const auto summary = std::ranges::find_if(wrapper.children, [&](const JsonValue& it) {
    return summary_keys.has(plain_column_name(it.key)) && it.has(name);
  });
  const JsonValue& figure =
      (wrapper.has(name) || summary == wrapper.children.end() ? wrapper : *summary)[name];
  const auto stated = figure.number();
  return stated && *stated <= 1 && *stated != sum_of_scores(measure) ? rate_in(figure)
                                                                     : std::nullopt;
}

/// Whether the rate is not the mean, but the share of questions that passed on any try (pass@k) or
/// on every try (pass^k).
bool is_rate_over_tries(const StatedScore& stated, const Measure& measure) {
  const auto tries = tries_by_question(measure);
  if (tries.size() == measure.rows.size()) return false;
  double means = 0;
  double any = 0;
  double every = 0;
  for (const auto& [question, own] : tries) {
    means += own.rate();
    any += own.passed > 0 ? 1 : 0;
    every += own.passed == own.total ? 1 : 0;
  }
  const auto agrees = [&](double sum) {
    return std::abs((sum / static_cast<double>(tries.size())) - stated.value) <= stated.tolerance;
  };
  return !agrees(means) && (agrees(any) || agrees(every));
}

/// A size may be of answers or of questions, and with or without those that have no score.
void check_stated_size(const Recording& recording, const Figures& figures, RecordedRun& run) {
  if (!figures.size && !figures.loose_size) return;
  const Measure& measure = run.measures.front();
  const double stated = figures.size.value_or(figures.loose_size.value_or(0));
  const std::array<std::size_t, 4> sizes{measure.rows.size() + measure.unscored.size(),
                                         measure.rows.size(), recording.questions.size(),
                                         distinct_questions(measure)};
  const auto is_stated = [&](std::size_t it) {
    const auto size = static_cast<double>(it);
    return size == stated || size == figures.subset;
  };
  if (std::ranges::any_of(sizes, is_stated)) return;
  // The total of graded scores may be their sum.
  const auto is_graded = [](const Row& it) { return it.score != 0 && it.score != 1; };
  if (sum_of_scores(measure) == stated && std::ranges::any_of(measure.rows, is_graded)) return;
  const auto has_so_many_tries = [&](const auto& it) { return it.second.total == stated; };
  if (!figures.size && (stated < static_cast<double>(recording.questions.size()) ||
                        std::ranges::any_of(tries_by_question(measure), has_so_many_tries)))
    return;
  const double due = figures.subset > static_cast<double>(sizes[0])
                         ? std::min(stated, figures.subset.value_or(0))
                         : stated;
  run.notes.push_back(count_mismatch(recording, "result", due, static_cast<double>(sizes[0])));
}

/// Gathers the parts of a judge's name, such as those under "judge_model" and "config.judge.model".
void find_judge(const JsonValue& value, const std::string& path,
                std::set<std::pair<std::string, std::string_view>>& parts) {
  constexpr std::size_t longest_name = 100;
  for (const JsonValue& member : value.children) {
    if (value.is_object()) find_judge(member, formatted("{}.{}", path, member.key), parts);
    if (value.is_array() && member.is_scalar()) find_judge(member, path, parts);
  }
  if (!value.is_scalar() || value.text.size() > longest_name) return;
  const Fit as_judge = fit_as_judge(path);
  // A number or a verdict under "judge" is a score or a switch.
  if (as_judge == Fit::strong || (as_judge == Fit::weak && !parse_cell(value.text)))
    parts.emplace(plain_column_name(path), value.text);
}

/// The judge is that of every answer, unless the records name their own.
void add_judge(const JsonValue& wrapper, const Columns& columns, Recording& recording) {
  std::set<std::pair<std::string, std::string_view>> found;
  find_judge(wrapper, "", found);
  std::vector<std::string_view> parts;
  parts.reserve(found.size());
  for (const auto& [key, part] : found) parts.push_back(part);
  const Index judge = recording.label(judge_name(parts));
  if (judge == none) return;
  bool is_used = false;
  const auto give_judge = [&](auto& answers) {
    if (std::ranges::any_of(answers, [](const auto& it) { return it.judge != none; })) return;
    for (auto& answer : answers) answer.judge = judge;
    is_used |= !answers.empty();
  };
  give_judge(recording.games);
  for (RecordedRun& run : recording.runs) {
    for (Measure& measure : run.measures) {
      while (measure.details.size() < measure.rows.size())
        measure.details.push_back(measure.detail(measure.details.size()));
      give_judge(measure.details);
    }
  }
  if (!is_used) return;
  JudgeFilter filter(columns);
  filter.keeps(parts);
  filter.finish(recording);
}

/// A key such as "dataset", beside the records or among the settings, says what their ids stand
/// for.
void add_question_set(const JsonValue& wrapper, Recording& recording) {
  std::vector<std::pair<std::string, std::string>> traits;
  const auto add = [&](const JsonValue& member) {
    const std::string name = question_set_named(member.key);
    if (!name.empty() && member.kind == JsonKind::string && !is_no_score(member.text) &&
        !std::ranges::contains(traits, name, &std::pair<std::string, std::string>::first))
      traits.emplace_back(name, member.text);
  };
  std::ranges::for_each(wrapper.children, add);
  for (const JsonValue& member : wrapper.children) {
    if (fit_as_judge(member.key) == Fit::no) std::ranges::for_each(member.children, add);
  }
  sign_question_set(recording, traits);
}

}  // namespace

bool describes_run(std::string_view key, JsonKind kind) {
  if (kind != JsonKind::object) return kind == JsonKind::array && key == "judges";
  const std::string name = plain_column_name(key);
  return summary_keys.has(name) || setting_words.has(name.substr(name.rfind('_') + 1)) ||
         fit_as_judge(key) != Fit::no;
}

std::optional<double> stated_size_in(const JsonValue& wrapper) {
  const Figures figures = figures_in(wrapper, true);
  return figures.subset ? figures.subset : (figures.size ? figures.size : figures.loose_size);
}

void read_wrapper(const JsonValue& wrapper, const Columns& columns, Recording& recording) {
  add_judge(wrapper, columns, recording);
  add_question_set(wrapper, recording);
  if (recording.runs.size() != 1 || recording.runs.front().measures.size() != 1) return;
  RecordedRun& run = recording.runs.front();
  Measure& measure = run.measures.front();
  for (const char* key : {"model", "model_name"}) {
    if (!run.name_is_stated && !wrapper[key].text.empty()) run.name = wrapper[key].text;
  }
  const bool is_main = is_main_verdict(recording, measure);
  const Figures figures = figures_in(wrapper, is_main);
  std::optional<StatedScore> rate = figures.rate;
  if (!rate && figures.loose_rate != nullptr &&
      figures.loose_rate->number() != sum_of_scores(measure))
    rate = rate_in(*figures.loose_rate);
  if (!rate && !is_main) rate = namesake_of_score(wrapper, recording, measure);
  if (rate && !(is_main && is_rate_over_tries(*rate, measure))) measure.stated = rate;
  // Records that each count several tries are not what a size or a count of passes counts.
  const bool are_plain = std::ranges::all_of(
      recording.columns.roles, [](const auto& role) { return role.first != "trials"; });
  if (are_plain) check_stated_size(recording, figures, run);
  if (is_main && figures.passes && measure.rows.size() == distinct_questions(measure))
    check_stated_count(recording, "passed result", figures.passes, sum_of_scores(measure),
                       run.notes);
}

}  // namespace noisefloor
