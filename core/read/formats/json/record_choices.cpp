#include "read/formats/json/record_choices.hpp"

#include "read/formats/json_summary.hpp"
#include "read/table/vocabulary.hpp"
#include "scores/baseline_names.hpp"

namespace noisefloor {
namespace {

constexpr std::string_view in_each = "[].";
constexpr std::string_view first_only = "[0]";
/// So many lists with one name, each under its own key, are likelier of questions than of runs.
constexpr std::size_t fewest_keyed_lists = 10;
constexpr std::ptrdiff_t choices_before_lists = 2;

Choice choice_of(std::string_view outer, const InnerList& list) {
  return {"records",
          formatted("{}{}{}{}", outer, in_each, list.path, list.takes_first_only ? first_only : ""),
          formatted("{} of {}", list.takes_first_only ? "The first" : "Each", list.path)};
}

/// Behind the record's own metrics, and before its costs.
std::ptrdiff_t place_of_inner_lists(std::span<const Choice> choices) {
  const auto meaning = [](const Choice& it) { return meaning_of(plain_column_name(it.value)); };
  const auto metrics = std::ranges::find_if_not(choices, is_metric, meaning) - choices.begin();
  const auto costs = std::ranges::find(choices, Meaning::cost, meaning) - choices.begin();
  return std::min(costs, std::max(metrics, choices_before_lists));
}

}  // namespace

InnerList take_inner_list(std::string& records) {
  const std::size_t at = records.find(in_each);
  if (at == std::string::npos) return {};
  const std::string path = records.substr(at + in_each.size());
  records.resize(at);
  return {path.substr(0, path.rfind(first_only)), path.ends_with(first_only)};
}

void ask_for_records(const Recording& recording, const FileHead& head,
                     std::vector<std::string> lists) {
  std::ranges::stable_sort(lists, is_baseline_of);
  Problem problem{
      .code = "choose_records",
      .message = formatted("There are results under {}. Which should be read?", quote_some(lists)),
      .file = recording.file,
      .field = "records"};
  Names inner;
  for (const std::string& list : lists) inner.intern(list.substr(list.find('.') + 1));
  if (lists.size() >= fewest_keyed_lists * inner.size())
    problem.choices =
        mapped(inner.all(), [](const std::string& it) { return choice_of("", {it}); });
  problem.choices.push_back({"records", join(lists, ","), "Each is a run"});
  for (const std::string& list : lists) problem.choices.push_back({"records", list, list});
  // The lists may as well be ways to divide the questions of one total, or its several figures.
  for (const Choice& total : stated_totals(head))
    problem.choices.insert(
        total.value == stated_total ? problem.choices.begin() + 1 : problem.choices.end(), total);
  refuse(problem);
}

Problem with_other_records(Problem problem, const FileHead& head, const RecordSet& records,
                           std::span<const InnerList> lists) {
  const bool is_asked = problem.code == "choose_column" && !problem.choices.empty();
  const bool may_be_totals =
      is_asked && std::ranges::contains(problem.choices.front().more, Setting{"shape", "totals"});
  const bool asks_for_score =
      may_be_totals ||
      (is_asked && is_one_of(problem.choices.front().option, {"score_col", "target_col", "ratio"}));
  if (!asks_for_score && !is_one_of(problem.code.name(), {"not_scored", "totals_only"}))
    return problem;
  std::vector<Choice> choices = asks_for_score ? problem.choices : std::vector<Choice>{};
  const std::size_t own = choices.size();
  const std::string outer = join(records.path, ".");
  // A column's name could otherwise lead the search to other records.
  if (records.shape == RecordSet::Shape::keyed && !records.other_lists.empty() && !outer.empty()) {
    for (Choice& choice : choices) choice.more.push_back({"records", outer});
  }
  // Results by question say more than the totals beside them.
  const std::ptrdiff_t first_list = may_be_totals ? 0 : place_of_inner_lists(choices);
  std::ptrdiff_t place = first_list;
  for (const InnerList& list : lists)
    choices.insert(list.is_likely ? choices.begin() + place++ : choices.end(),
                   choice_of(outer, list));
  if (first_list > choices_before_lists) place = choices_before_lists;
  if (!asks_for_score || records.shape != RecordSet::Shape::list) {
    for (const std::string& list : records.other_lists) choices.push_back({"records", list, list});
  }
  if (!outer.empty() || records.shape == RecordSet::Shape::keyed) {
    // The owner's own figure is worth more than the remoter columns.
    std::vector<Choice> totals = stated_totals(head);
    if (outer.empty())  // the inner ones are then the records themselves
      std::erase_if(totals, [](const Choice& it) { return it.value != stated_total; });
    choices.insert(
        choices.begin() + std::min(std::max(place, choices_before_lists), std::ssize(choices)),
        totals.begin(), totals.end());
  }
  if (choices.size() == own) return problem;
  problem.code = "choose_column";
  problem.message = "Which is the score?";
  problem.choices = std::move(choices);
  return problem;
}

void doubt_excerpt(const Recording& recording, const FileHead& head, const std::string& path,
                   double size) {
  if (recording.runs.size() != 1 || recording.runs.front().measures.size() != 1) return;
  const Measure& measure = recording.runs.front().measures.front();
  const auto listed = static_cast<double>(measure.rows.size() + measure.unscored.size());
  const bool are_failures =
      std::ranges::all_of(measure.rows, [](const Row& it) { return it.score == 0; });
  const bool are_examples =
      2 * listed <= size && has_word(plain_column_name(path), vocabulary::excerpts);
  if (listed >= size || (!are_failures && !are_examples)) return;
  std::vector<Choice> choices = stated_totals(head);
  if (choices.empty()) return;
  choices.push_back({"records", path, "Only the records under " + path});
  refuse({.code = "choose_records",
          .message = formatted("It states {}, but lists only {} under {}. Which should be read?",
                               counted(size, "result"), whole(listed), quote(path)),
          .file = recording.file,
          .field = "records",
          .choices = std::move(choices)});
}

void doubt_bare_numbers(const Recording& recording, const FileHead& head, const std::string& path) {
  const std::string key = plain_column_name(path);
  const auto are_rates = [](const RecordedRun& run) {
    return std::ranges::all_of(run.measures.front().rows,
                               [](const Row& it) { return it.score >= 0 && it.score <= 1; });
  };
  const bool names_answers =
      meaning_of(key) == Meaning::answer || vocabulary::answer_lists.has(key);
  if (known_name(key).value_or(KnownName{}).is_strong ||
      (!names_answers && std::ranges::all_of(recording.runs, are_rates)))
    return;
  Problem problem{
      .code = "choose_column",
      .message = formatted("The numbers under {} may be scores, or the answers that were given. "
                           "Which is the score?",
                           quote(path)),
      .file = recording.file};
  problem.choices = stated_totals(head);
  problem.choices.push_back({"records", path, "The numbers under " + path});
  refuse(problem);
}

}  // namespace noisefloor
