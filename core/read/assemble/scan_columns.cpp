// The slices that a scan tries: each value of a column of the questions, or each fifth of a number.
#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/assemble/steps.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// A column of numbers with more values than this is cut into ranges.
constexpr std::size_t most_numbers_kept_apart = 10;
constexpr std::size_t ranges_of_a_number = 5;
/// A column of words with more values than this names questions, and explains nothing.
constexpr std::size_t most_values_scanned = 500;

constexpr std::string_view blank_value = "(blank)";

/// One column over all the files. A question that no file describes has a null cell.
struct ScannedColumn {
  std::string name;
  std::vector<std::string_view> cells;
  bool varies = false;
  bool is_confirmed = false;
  bool is_doubtful = false;  ///< by its name, or as only some of the runs have it
};

bool say_the_same(std::string_view a, std::string_view b) {
  return a == b || (is_no_score(a) && is_no_score(b)) ||
         (parse_number(a) && parse_number(a) == parse_number(b));
}

[[gnu::noinline]] void merge_cells(const SideColumn& own, std::span<const Index> positions,
                                   ScannedColumn& column) {
  for (Index question = 0; question < positions.size() && !column.varies; ++question) {
    if (!own.has(question)) continue;
    std::string_view& cell = column.cells[positions[question]];
    if (cell.data() == nullptr) {
      cell = own.at(question);
    } else {
      (say_the_same(cell, own.at(question)) ? column.is_confirmed : column.varies) = true;
    }
  }
}

ScannedColumn column_called(const std::string& name, std::span<const FoundRun> runs,
                            const QuestionSet& set, const Scores& scores) {
  ScannedColumn column{name, std::vector<std::string_view>(scores.questions.size())};
  std::set<const Recording*> seen;
  for (const FoundRun& run : runs) {
    bool has_it = false;
    for (const Piece& piece : run.pieces) {
      const Recording& file = *piece.recording;
      const auto own = std::ranges::find(file.side_columns, name, &SideColumn::name);
      if (own == file.side_columns.end()) continue;
      has_it = true;
      if (!seen.insert(&file).second) continue;
      column.varies |= own->varies;
      column.is_confirmed |= own->is_confirmed;
      column.is_doubtful |= own->is_named_as_outcome;
      merge_cells(*own, set.positions.at(&file), column);
    }
    column.is_doubtful |= !has_it;
  }
  return column;
}

/// NaN for a blank; nothing at all if some cell is a word.
[[gnu::noinline]] std::vector<double> numbers_in(std::span<const std::string_view> cells) {
  std::vector<double> numbers(cells.size(), std::nan(""));
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (const auto number = parse_number(cells[at])) {
      numbers[at] = *number;
    } else if (!is_no_score(cells[at])) {
      return {};
    }
  }
  return numbers;
}

/// The greatest number of each slice, in ascending order.
[[gnu::noinline]] std::vector<double> tops_of(std::vector<double> numbers) {
  std::erase_if(numbers, [](double it) { return std::isnan(it); });
  std::vector<double> tops;
  for (std::size_t at = 0; at < numbers.size() && tops.size() <= most_numbers_kept_apart; ++at) {
    if (!std::ranges::contains(tops, numbers[at])) tops.push_back(numbers[at]);
  }
  if (tops.size() > most_numbers_kept_apart) {
    tops.clear();
    auto from = numbers.begin();
    for (std::size_t range = 1; range <= ranges_of_a_number; ++range) {
      const auto top = numbers.begin() + static_cast<std::ptrdiff_t>((numbers.size() - 1) * range /
                                                                     ranges_of_a_number);
      std::nth_element(from, top, numbers.end());
      tops.push_back(*(from = top));
    }
  }
  std::ranges::sort(tops);
  tops.erase(std::ranges::unique(tops).begin(), tops.end());
  return tops;
}

[[gnu::noinline]] std::vector<Tag> slices_of_numbers(const std::vector<double>& numbers) {
  const std::vector<double> tops = tops_of(numbers);
  std::vector<Tag> slices(tops.size() + 1);
  std::vector<double> bottoms = tops;
  for (Index question = 0; question < numbers.size(); ++question) {
    std::size_t slice = std::isnan(numbers[question]) ? tops.size() : 0;
    for (const double top : tops) slice += static_cast<std::size_t>(numbers[question] > top);
    slices[slice].questions.push_back(question);
    if (slice < tops.size()) bottoms[slice] = std::min(bottoms[slice], numbers[question]);
  }
  constexpr int digits = 6;
  for (std::size_t at = 0; at < tops.size(); ++at) {
    slices[at].value = bottoms[at] == tops[at] ? exact(tops[at])
                                               : formatted("{} to {}", rounded(bottoms[at], digits),
                                                           rounded(tops[at], digits));
  }
  slices.back().value = blank_value;
  return slices;
}

[[gnu::noinline]] std::vector<Tag> slices_of_words(std::span<const std::string_view> cells) {
  Names values;
  std::vector<Tag> slices;
  for (Index question = 0; question < cells.size(); ++question) {
    const std::string_view value = cells[question].empty() ? blank_value : cells[question];
    const Index slice = values.intern(value);
    if (slice == most_values_scanned) return {};
    if (slice == slices.size()) slices.push_back({.name = "", .value = std::string(value)});
    slices[slice].questions.push_back(question);
  }
  return slices;
}

/// A difficulty that was taken from the baseline's results would show its luck as a change.
bool tells_the_baselines_scores(std::span<const Tag> slices, const Scores& scores) {
  if (scores.runs.size() < 2 || !scores.runs.front().is<Answers>()) return false;
  const Answers& baseline = scores.runs.front().answers();
  std::set<double> all;
  for (const Tag& slice : slices) {
    std::optional<double> own;
    for (const Index question : slice.questions) {
      if (!baseline.has(question)) continue;
      const double score = baseline.moments(question).mean;
      if (own.value_or(score) != score) return false;
      own = score;
    }
    if (own) all.insert(*own);
  }
  return all.size() > 1;
}

void add_scanned(const std::string& column, std::vector<Tag> slices, Scores& scores) {
  std::erase_if(slices, [](const Tag& it) { return it.questions.empty(); });
  if (slices.size() < 2) return;
  for (Tag& slice : slices) {
    slice.name = formatted("{}: {}", column, slice.value);
    slice.column = column;
    slice.is_scanned = true;
    scores.tags.push_back(std::move(slice));
  }
}

}  // namespace

void scan_columns(std::span<const FoundRun> runs, const QuestionSet& set, Scores& scores) {
  scores.is_scanned = true;
  Names names;
  for (const FoundRun& run : runs) {
    for (const Piece& piece : run.pieces) {
      for (const SideColumn& column : piece.recording->side_columns) names.intern(column.name);
    }
  }
  std::vector<std::string> outcomes;
  for (const std::string& name : names.all()) {
    const ScannedColumn column = column_called(name, runs, set, scores);
    if (column.varies || (column.is_doubtful && !column.is_confirmed)) {
      outcomes.push_back(name);
      continue;
    }
    const std::vector<double> numbers = numbers_in(column.cells);
    std::vector<Tag> slices =
        numbers.empty() ? slices_of_words(column.cells) : slices_of_numbers(numbers);
    // Where each slice is one question, any score would be told.
    if (slices.size() <= most_numbers_kept_apart && tells_the_baselines_scores(slices, scores)) {
      outcomes.push_back(name);
    } else {
      add_scanned(name, std::move(slices), scores);
    }
  }
  // Tasks are tags already, and clusters that set the headline are the units of every test.
  if (const Clusters& clusters = scores.clusters; !clusters.of.empty() && !clusters.declared &&
                                                  !clusters.are_sources && clusters.noun != "task")
    add_scanned(clusters.noun,
                slices_of_words(mapped(clusters.of, [&](Index it) { return clusters.names[it]; })),
                scores);
  if (outcomes.empty()) return;
  scores.notes.push_back(
      {"outcomes_not_scanned",
       formatted("Not scanned, as they may describe a run's answers and not the questions: {}.",
                 quote_some(outcomes))});
}

}  // namespace noisefloor
