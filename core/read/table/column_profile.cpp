#include "read/table/column_profile.hpp"

#include <algorithm>
#include <cmath>

#include "read/table/column_names.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_levels = 8;
constexpr std::size_t longest_level = 40;
constexpr std::size_t longest_count = 20;
/// Fewer rows may count upwards by chance.
constexpr std::size_t fewest_indexed_rows = 6;

using Rows = std::vector<const std::vector<std::string>*>;

Rows body_of(const Preview& table) {
  const auto labels =
      mapped(table.rows, [](const auto& row) { return std::string_view(row.front()); });
  const bool is_numbered = are_numbered(labels);
  Rows body;
  for (const auto& row : table.rows) {
    if (has_digit(row.front()) || (!is_numbered && !is_summary_label(row.front())))
      body.push_back(&row);
  }
  return body.empty() ? mapped(table.rows, [](const auto& row) { return &row; }) : body;
}

class ColumnProfiler {
 public:
  void add(const std::string& cell) {
    if (is_no_score(cell)) return;
    ++profile_.filled;
    if (has_levels_ && !std::ranges::contains(profile_.levels, cell)) {
      has_levels_ = profile_.levels.size() < most_levels && cell.size() <= longest_level;
      profile_.levels.push_back(has_levels_ ? cell : "");
    }
    auto score = parse_cell(cell);
    if (!score && cell.size() < longest_count)
      score = parse_count(cell).or_else([&] { return parse_mark(cell); }).transform([](Count it) {
        return it.rate();
      });
    if (!score) return;
    ++profile_.scores;
    const bool is_word = !has_digit(cell);
    profile_.verdicts += is_word ? 1 : 0;
    letters_ += cell.size() == 1 && is_word ? 1 : 0;
    profile_.least = std::min(profile_.least, *score);
    profile_.most = std::max(profile_.most, *score);
    profile_.is_whole = profile_.is_whole && *score == std::floor(*score);
    steps_ += std::exchange(previous_, score) == *score - 1 ? 1 : 0;
  }

  [[nodiscard]] ColumnProfile of_rows(std::size_t rows) const {
    ColumnProfile profile = profile_;
    if (!has_levels_) profile.levels.clear();
    // Beside "x", and with no "n", a "y" is only a label.
    if (letters_ == profile.scores && letters_ < profile.filled && profile.least == profile.most)
      return {.filled = profile.filled, .levels = profile.levels};
    profile.is_index = rows >= fewest_indexed_rows && steps_ + 1 == rows;
    return profile;
  }

 private:
  ColumnProfile profile_;
  std::size_t steps_ = 0;
  std::size_t letters_ = 0;
  std::optional<double> previous_;
  bool has_levels_ = true;
};

/// A row at a time, as its cells lie together in memory.
[[gnu::noinline]] void add_row(const std::vector<std::string>& row,
                               std::span<ColumnProfiler> columns) {
  for (std::size_t column = 0; column < columns.size(); ++column) columns[column].add(row[column]);
}

}  // namespace

std::vector<ColumnProfile> profiles_of(const Preview& table) {
  std::vector<ColumnProfiler> columns(table.columns.size());
  if (columns.empty()) return {};
  const Rows body = body_of(table);
  for (const auto* row : body) add_row(*row, columns);
  return mapped(columns, [&](const ColumnProfiler& it) { return it.of_rows(body.size()); });
}

Grouping group_by(const Preview& table, std::span<const std::size_t> columns) {
  ankerl::unordered_dense::map<std::uint64_t, std::size_t> sizes;
  Grouping grouping;
  for (const auto& row : table.rows) {
    if (is_summary_label(row.front())) continue;
    std::uint64_t key = 0;
    for (const std::size_t column : columns)
      key = (key * 31) + ankerl::unordered_dense::hash<std::string_view>{}(row[column]);
    const std::size_t size = ++sizes[key];
    ++grouping.rows;
    grouping.largest = std::max(grouping.largest, size);
    grouping.repeated += size == 2 ? 1 : 0;
  }
  grouping.groups = sizes.size();
  std::vector<std::size_t> having(grouping.largest + 1);
  for (const auto& [key, size] : sizes) ++having[size];
  grouping.of_usual_size = std::ranges::max(having);
  return grouping;
}

bool are_numbered(std::span<const std::string_view> labels) {
  const auto numbered = std::ranges::count_if(labels, has_digit);
  return numbered > 0 && 5 * numbered >= 4 * std::ssize(labels);
}

}  // namespace noisefloor
