#include "read/table/counted_rows.hpp"

#include <algorithm>
#include <limits>

#include "read/table/score_cells.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_kept_bytes = 512U << 20U;

}  // namespace

CountedRows::CountedRows(const Recording& recording, const Layout& layout, const Columns& named)
    : recording_(recording), pass_values_(words_listed(named.pass_values)) {
  if (!layout.has(Role::question))
    refuse_option("same_id", "No column names the questions, so no rows share an id.",
                  "option_does_not_apply");
  for (const Role role : {Role::question, Role::model, Role::benchmark, Role::repeat, Role::metric,
                          Role::scorer, Role::judge})
    std::ranges::copy(layout[role].columns, std::back_inserter(key_columns_));
  if (named.same_id != SameId::lowest) return;
  if (!layout.has(Role::score) || layout.matches_targets || layout.is_ratio ||
      layout.metrics.size() > 1)
    refuse_option("same_id", "Only one column of scores can say which row is the lowest.",
                  "option_does_not_apply");
  score_column_ = layout[Role::score].columns.front();
}

/// A blank could have been any score but a failure. A cell that is no score is lower still, so that
/// it is read, and refused.
double CountedRows::place_of(std::string_view score) const {
  if (is_no_score(score)) return std::numeric_limits<double>::min();
  if (!pass_values_.empty()) return is_listed(pass_values_, score) ? 1 : 0;
  if (failure_named(score)) return 0;
  if (const auto count = parse_count(score); count && count->total > 0) return count->rate();
  return parse_cell(score).value_or(std::numeric_limits<double>::lowest());
}

void CountedRows::offer(std::span<const std::string_view> cells, std::uint32_t line) {
  std::string key;
  for (const std::size_t column : key_columns_) key.append(trim(cells[column])).push_back('\0');
  const Index at = keys_.intern(key);
  const double score = score_column_ ? place_of(cells[*score_column_]) : 0;
  if (at == kept_.size()) {
    kept_.emplace_back();
    for (const std::string_view cell : cells) bytes_ += sizeof(std::string) + cell.size();
    if (bytes_ > most_kept_bytes)
      recording_.refuse_at(line, "too_large",
                           over_limit(most_kept_bytes >> 20U, "MB of rows to pick from"));
  } else if (score > kept_[at].score) {
    return;
  }
  kept_[at] = {{cells.begin(), cells.end()}, line, score};
}

std::vector<CountedRows::Kept> CountedRows::take() {
  std::ranges::stable_sort(kept_, {}, &Kept::line);
  return std::move(kept_);
}

}  // namespace noisefloor
