#include "read/table/counted_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "read/table/score_cells.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_kept_bytes = 512U << 20U;

/// As "2026-03-01T10:00" is, which sorts as text.
bool starts_with_year(std::string_view cell) {
  constexpr std::size_t digits = 4;
  return cell.size() > digits && all_digits(cell.substr(0, digits)) && !is_digit(cell[digits]);
}

/// Of two times or steps. They are taken as equal unless both are numbers or dates.
std::partial_ordering order_of(std::string_view a, std::string_view b) {
  if (const auto [x, y] = std::pair(parse_number(a), parse_number(b)); x && y) return *x <=> *y;
  return starts_with_year(a) && starts_with_year(b) ? a <=> b : std::strong_ordering::equal;
}

}  // namespace

CountedRows::CountedRows(const Recording& recording, const Preview& table, const Layout& layout,
                         const Columns& named)
    : recording_(recording),
      table_(table),
      layout_(layout),
      policy_(named.same_id.value_or(SameId::last)),
      pass_values_(words_listed(named.pass_values)) {
  if (!layout.has(Role::question))
    refuse_option("same_id", "No column names the questions, so no rows share an id.",
                  "option_does_not_apply");
  if (policy_ != SameId::last && (!layout.has(Role::score) || layout.matches_targets ||
                                  layout.is_ratio || layout.metrics.size() > 1))
    refuse_option(
        "same_id",
        formatted("Only one column of scores can say which row is the {}.", name_of(policy_)),
        "option_does_not_apply");
  for (const Role role : {Role::question, Role::model, Role::benchmark, Role::repeat, Role::metric,
                          Role::scorer, Role::judge})
    std::ranges::copy(layout[role].columns, std::back_inserter(key_columns_));
}

/// The row with the greatest claim counts. A blank could have been any score, so it yields only to
/// the end of the usual scale. A cell that is no score yields to none, so that it is refused.
double CountedRows::claim_of(std::string_view score) const {
  const bool wants_highest = policy_ == SameId::highest;
  if (is_no_score(score))
    return wants_highest ? std::nextafter(1.0, 0.0) : -std::numeric_limits<double>::min();
  std::optional<double> value = parse_cell(score);
  if (const auto mark = parse_mark(score)) value = mark->rate();
  if (failure_named(score)) value = 0;
  if (!pass_values_.empty()) value = is_listed(pass_values_, score) ? 1 : 0;
  if (!value) return std::numeric_limits<double>::infinity();
  return wants_highest ? *value : -*value;
}

bool CountedRows::replaces(Cells cells, const Kept& kept) const {
  if (policy_ != SameId::last) {
    const std::size_t score = layout_[Role::score].columns.front();
    return claim_of(cells[score]) >= claim_of(kept.cells[score]);
  }
  for (const std::size_t column : layout_.row_order) {
    if (const auto order = order_of(cells[column], kept.cells[column]); std::is_neq(order))
      return std::is_gt(order);
  }
  return true;
}

void CountedRows::require_one_question(Cells cells, std::uint32_t line, const Kept& kept) const {
  for (const std::size_t column : layout_.of_question) {
    if (is_no_score(cells[column]) || is_no_score(kept.cells[column]) ||
        cells[column] == kept.cells[column])
      continue;
    recording_.refuse_at(line, "conflicting_repeats",
                         formatted("This row has the id of line {}, but another {}, so neither can "
                                   "stand for both. Give each question an id of its own.",
                                   kept.line, quote(table_.columns[column])));
  }
}

void CountedRows::offer(Cells cells, std::uint32_t line) {
  std::string key;
  for (const std::size_t column : key_columns_) key.append(trim(cells[column])).push_back('\0');
  const Index at = keys_.intern(key);
  if (at == kept_.size()) {
    kept_.emplace_back();
    for (const std::string_view cell : cells) bytes_ += sizeof(std::string) + cell.size();
    if (bytes_ > most_kept_bytes)
      recording_.refuse_at(line, "too_large",
                           over_limit(most_kept_bytes >> 20U, "MB of rows to pick from"));
  } else {
    require_one_question(cells, line, kept_[at]);
  }
  Kept& kept = kept_[at];
  if (++kept.rows == 1 || replaces(cells, kept))
    kept = {{cells.begin(), cells.end()}, line, kept.rows};
}

std::vector<CountedRows::Kept> CountedRows::take() {
  std::ranges::stable_sort(kept_, {}, &Kept::line);
  return std::move(kept_);
}

void CountedRows::sign_answers(Recording& recording, std::span<const Kept> kept, SameId policy) {
  if (kept.empty() || policy == SameId::last) return;
  const double settled = policy == SameId::lowest ? 0 : 1;
  for (RecordedRun& run : recording.runs) {
    Measure& measure = run.measures.front();
    for (std::size_t at = 0; at < measure.rows.size(); ++at) {
      if (at == measure.details.size()) measure.details.push_back(measure.detail(at));
      const auto rows = std::ranges::equal_range(kept, measure.rows[at].line, {}, &Kept::line);
      // Records on one line cannot be told apart by it.
      if (rows.size() == 1 && measure.rows[at].score != settled &&
          measure.details[at].settings == none)
        measure.details[at].settings =
            recording.label(formatted("{}{}", parts_prefix, rows.front().rows));
    }
  }
}

}  // namespace noisefloor
