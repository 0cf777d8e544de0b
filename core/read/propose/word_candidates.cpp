// Which words of a column could mean a pass.
#include <algorithm>
#include <map>
#include <set>

#include "read/propose/candidates.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

using Kind = Candidate::Kind;

/// With more words than this and none that we know, a column holds classes and not verdicts.
constexpr std::size_t most_unknown_verdicts = 4;
constexpr double lowest_http_status = 100;

bool are_all_among(std::span<const std::string> cells, const Words& words) {
  return !cells.empty() && std::ranges::all_of(cells, [&](const std::string& it) {
    return words.has(lowercase(it));
  });
}

bool names_a_judgement(const TableColumns& columns, std::size_t column) {
  return has_word(columns.plain[column], vocabulary::judgements) ||
         is_metric(columns.meanings[column]);
}

}  // namespace

bool is_call_status(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  return columns.plain[column].contains("status") &&
         (are_all_among(values.levels, vocabulary::call_states) ||
          (values.is_scored() && values.is_whole && values.least >= lowest_http_status));
}

std::optional<Candidate> zero_passes(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  const std::string& plain = columns.plain[column];
  const bool is_sure =
      vocabulary::exit_statuses.has(plain) || has_word(plain, vocabulary::exit_statuses);
  if ((!is_sure && !plain.ends_with("status")) || !values.is_scored() || !values.is_whole ||
      values.verdicts > 0 || !std::ranges::contains(values.levels, "0"))
    return std::nullopt;
  // Beside a score, it only says whether the harness ran.
  return Candidate{Kind::words, {column}, Standing::possible, {"0"}, true};
}

std::optional<Candidate> first_rank_passes(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  if (!has_word(columns.plain[column], vocabulary::ranks) || !values.is_scored() ||
      !values.is_whole || values.filled < columns.table.rows.size() ||
      2 * columns.groups_in(column) > values.filled || !std::ranges::contains(values.levels, "1"))
    return std::nullopt;
  return Candidate{Kind::words, {column}, Standing::possible, {"1"}, true};
}

bool holds_verdict_words(const ColumnProfile& values) {
  return values.verdicts > 0 && values.verdicts == values.scores && !values.levels.empty() &&
         !are_all_among(values.levels, vocabulary::booleans);
}

std::optional<Candidate> remarked_verdicts(const TableColumns& columns, std::size_t column) {
  std::set<std::string> passes;
  bool has_remark = false;
  for (const auto& row : columns.table.rows) {
    const std::string& cell = row[column];
    if (is_no_score(cell) || failure_named(cell)) continue;
    const auto verdict = opening_verdict(cell);
    if (!verdict) return std::nullopt;
    has_remark = has_remark || !parse_cell(cell);
    if (verdict == 1) passes.insert(lowercase(first_word(cell)) + std::string(and_any_remark));
  }
  if (!has_remark || passes.empty()) return std::nullopt;
  // Under another name, "Yes, because" is more likely the model's answer.
  return Candidate{Kind::words,
                   {column},
                   names_a_judgement(columns, column) ? Standing::hinted : Standing::remote,
                   {passes.begin(), passes.end()}};
}

std::vector<Candidate> few_word_candidates(const TableColumns& columns,
                                           std::span<const Candidate> others) {
  constexpr std::size_t longest_verdict = 24;
  constexpr std::size_t fewest_rows = 8;
  constexpr std::size_t most_grades = 6;
  const auto is_word = [](const std::string& it) {
    return it.size() <= longest_verdict && !has_digit(it) && !it.contains(',');
  };
  const ColumnIndexes worded = columns.free_where([&](std::size_t it) {
    const ColumnProfile& values = columns.values[it];
    return values.levels.size() > 1 && values.levels.size() <= most_grades &&
           values.filled >= fewest_rows && columns.is_own(it) &&
           std::ranges::all_of(values.levels, is_word) &&
           !has_word(columns.plain[it], vocabulary::factors) &&
           std::ranges::none_of(others, [&](const Candidate& other) {
             return std::ranges::contains(other.columns, it);
           });
  });
  std::vector<Candidate> found;
  for (const std::size_t column : worded) {
    std::vector<std::string> levels = columns.values[column].levels;
    const bool is_last_hope = others.empty() && worded.size() == 1;
    const bool may_be_verdicts =
        columns.meanings[column] == Meaning::unknown && (levels.size() == 2 || is_last_hope);
    if (!may_be_verdicts && !names_a_judgement(columns, column)) continue;
    std::ranges::sort(levels);
    for (const std::string& level : levels)
      found.push_back({Kind::words, {column}, Standing::remote, {level}});
    // Every grade but the worst may count, as where a near miss is let through.
    for (std::size_t at = 0; at < levels.size() && levels.size() > 2; ++at) {
      std::vector<std::string> rest = levels;
      std::erase(rest, levels[at]);
      found.push_back({Kind::words, {column}, Standing::remote, std::move(rest)});
    }
  }
  return found;
}

std::vector<Candidate> word_candidates(const TableColumns& columns, std::size_t column) {
  const std::vector<std::string>& levels = columns.values[column].levels;
  if (levels.empty()) {
    const auto remarked = remarked_verdicts(columns, column);
    return remarked ? std::vector{*remarked} : std::vector<Candidate>{};
  }
  if (std::ranges::all_of(levels, [](const std::string& it) { return it.starts_with('{'); }))
    return {};
  std::map<Leaning, std::vector<std::string>> by_leaning;
  for (const std::string& level : levels)
    by_leaning[columns.values[column].verdicts > 0 && parse_cell(level) == 1 ? Leaning::pass
                                                                             : leaning_of(level)]
        .push_back(level);
  const std::vector<std::string>& passes = by_leaning[Leaning::pass];
  // A "grade_method" sorts the rows. So does an "error_type", unless it has words for both
  // outcomes.
  const std::string& plain = columns.plain[column];
  const std::string_view last = std::string_view(plain).substr(plain.rfind('_') + 1);
  if (last == "method") return {};
  const bool sorts_rows = (vocabulary::sortings.has(last) || vocabulary::factors.has(last)) &&
                          (passes.empty() || by_leaning[Leaning::fail].empty());
  const bool is_judgement = names_a_judgement(columns, column) && !sorts_rows;
  std::vector<Candidate> found;
  if (!passes.empty()) {
    // "Good" and "bad" may as well describe a prompt, but "Correct Answer" cannot.
    const bool are_verdicts = !by_leaning[Leaning::fail].empty() &&
                              std::ranges::any_of(passes, [](const std::string& it) {
                                return has_word(plain_column_name(it), vocabulary::accuracies);
                              });
    Standing standing = is_judgement || are_verdicts ? Standing::likely : Standing::remote;
    const bool holds_classes =
        has_word(plain, vocabulary::sure_predictions) ||
        (has_word(plain, vocabulary::sure_targets) && columns.meanings[column] == Meaning::answer);
    if (levels.size() == 1 || is_call_status(columns, column) || (holds_classes && !are_verdicts))
      standing = Standing::remote;
    found.push_back({Kind::words, {column}, standing, passes});
  }
  // Of several words that may be a pass, as "Correct" and "Mostly correct", only one may be meant.
  const bool are_unknown =
      passes.empty() && is_judgement && levels.size() > 1 && levels.size() <= most_unknown_verdicts;
  if (passes.size() < 2 && !are_unknown) return found;
  for (const std::string& level : are_unknown ? levels : passes)
    found.push_back({Kind::words, {column}, Standing::remote, {level}});
  return found;
}

}  // namespace noisefloor
