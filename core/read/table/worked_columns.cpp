#include "read/table/worked_columns.hpp"

#include <algorithm>

namespace noisefloor {
namespace {

/// The value with the words that qualify it, as in "4 out of 5" or "correct in part".
std::string_view whole_value(std::string_view text, std::string_view value) {
  std::string_view rest = text.substr(value.data() - text.data());
  rest = trim(rest.substr(
      0, std::min(rest.find_first_of(",;:()[]{}\"'*|\r\n", value.size()), rest.find(". "))));
  if (rest.ends_with('.')) rest.remove_suffix(1);
  const std::string_view after = trim(rest.substr(std::min(rest.size(), value.size())));
  const bool goes_on = !has_digit(value) && !after.empty() && after[0] >= 'a' && after[0] <= 'z';
  return goes_on || parse_count(rest) || parse_mark(rest) ? rest : value;
}

/// Values that differ are all given, so that the cell is refused as no score.
std::string value_labelled(std::string_view text, std::string_view plain_label) {
  std::vector<std::string> values;
  for (const LabelledValue& found : labelled_values(text)) {
    if (!has_label(found, plain_label) || values.size() == 2) continue;
    const std::string_view value = whole_value(text, found.value);
    if (!std::ranges::contains(values, value)) values.emplace_back(value);
  }
  return join(values, " or ");
}

}  // namespace

bool has_label(const LabelledValue& found, std::string_view plain_label) {
  const std::string own = plain_column_name(found.label);
  return own == plain_label || (found.label.contains(' ') && own.size() > plain_label.size() &&
                                own.ends_with(formatted("_{}", plain_label)));
}

/// A part that is no number is passed on as it is, to be left out or refused as any score would be.
std::string WorkedColumns::Column::cell_in(std::span<const std::string_view> cells) const {
  if (!label.empty()) return value_labelled(cells[parts.front()], label);
  double sum = 0;
  for (const std::size_t part : parts) {
    if (has_ambiguous_comma(cells[part])) return formatted("{} (unclear comma)", cells[part]);
    const auto number = parse_cell(cells[part]);
    if (!number) return std::string(cells[part]);
    sum += *number;
  }
  return exact(sum);
}

std::optional<WorkedColumns::Column> WorkedColumns::column_named(const Preview& table,
                                                                 std::string_view name) {
  const auto place_of = [&](std::string_view part) {
    auto found = std::ranges::find(table.columns, trim(part));
    if (found == table.columns.end())
      found = std::ranges::find(table.columns, lowercase(trim(part)), lowercase);
    return static_cast<std::size_t>(found - table.columns.begin());
  };
  const auto exists = [&](std::size_t place) { return place < table.columns.size(); };
  if (exists(place_of(name))) return std::nullopt;
  const ColumnIndexes parts = mapped(split(name, '+'), place_of);
  if (std::ranges::all_of(parts, exists)) return Column{parts};
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || !exists(place_of(name.substr(0, dot)))) return std::nullopt;
  const Column inner{{place_of(name.substr(0, dot))}, plain_column_name(name)};
  const auto has_it = [&](const auto& row) {
    return !value_labelled(row[inner.parts.front()], inner.label).empty();
  };
  return !inner.label.empty() && std::ranges::any_of(table.rows, has_it) ? std::optional(inner)
                                                                         : std::nullopt;
}

void WorkedColumns::add_to(Preview& table, const Columns& named) {
  if (named.score.find_first_of("+.") == std::string::npos ||
      std::ranges::contains(table.columns, named.score))
    return;
  if (empty()) own_width_ = table.columns.size();
  const std::string names = replace_all(replace_all(named.score, "/", ","), "|", ",");
  for (const std::string_view name : split(names, ',')) {
    const auto column = name.empty() ? std::nullopt : column_named(table, trim(name));
    if (!column) continue;
    columns_.push_back(*column);
    table.columns.emplace_back(trim(name));
    for (auto& row : table.rows)
      row.push_back(columns_.back().cell_in(std::vector<std::string_view>(row.begin(), row.end())));
  }
}

std::span<const std::string_view> WorkedColumns::completed(
    std::span<const std::string_view> cells) {
  if (cells.size() == own_width_ + columns_.size()) return cells;
  cells_.assign(cells.begin(), cells.end());
  cells_.resize(own_width_);
  worked_.resize(columns_.size());
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    worked_[at] = columns_[at].cell_in(cells_);
    cells_.emplace_back(worked_[at]);
  }
  return cells_;
}

}  // namespace noisefloor
