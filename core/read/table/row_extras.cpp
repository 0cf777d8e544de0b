// A row's label, cost and classes.
#include "read/table/row_reader.hpp"
#include "read/text/score_text.hpp"
#include "scores/cost_unit.hpp"
#include "scores/csv_cell.hpp"

namespace noisefloor {

namespace {

/// Two show that the units differ, so a table with ever new ones need not fill the memory.
constexpr std::size_t most_cost_names = 16;

}  // namespace

void RowReader::add_cost_name(Cells cells, std::size_t wide_run, std::uint32_t line) {
  const std::size_t column = layout_[Role::cost].columns[wide_run];
  const std::string_view stated = cell(cells, Role::cost_name, line);
  const std::string_view sign =
      cells[column].contains(':') ? "seconds" : currency_sign_in(cells[column]);
  const auto is_seen = [&](const CostSpelling& it) {
    return it.column == column && it.stated == stated && it.sign == sign;
  };
  std::vector<std::string>& names = recording_.cost_names;
  if (names.size() == most_cost_names || std::ranges::any_of(cost_spellings_, is_seen)) return;
  cost_spellings_.push_back({column, std::string(stated), sign});
  recording_.require_utf8(stated, line);
  std::string name = stated.empty() ? preview_.columns[column] : std::string(stated);
  const CostUnit unit = cost_unit_of(name);
  // A wide table's columns are named for their runs.
  if (stated.empty() && !layout_.runs.empty())
    name = unit.name.empty() ? "cost" : std::string(unit.name);
  const CostUnit signed_unit = cost_unit_of(sign);
  // A duration is given in the unit of time that its column is named for.
  if (unit.differs_from(signed_unit) && unit.per_second == 1) name = signed_unit.name;
  if (unit.name.empty() && !sign.empty())
    name += sign == "$" ? std::string(in_dollars) : formatted(" ({})", sign);
  if (!std::ranges::contains(names, name)) names.push_back(name);
}

Index RowReader::add_extras(Cells cells, std::size_t wide_run, std::string_view score_text,
                            std::uint32_t line) {
  const double unknown = std::nan("");
  const auto number = [&](Role role, const auto& parse, Code code, const char* what) {
    if (!layout_.has(role)) return unknown;
    const std::string_view text =
        cells[layout_[role].columns[role == Role::answer_weight ? 0 : wide_run]];
    const std::optional<double> value = parse(text);
    if (value || is_no_score(text) || (role == Role::cost && layout_[role].set_by != SetBy::user))
      return value.value_or(unknown);
    recording_.refuse_at(
        line, code, formatted("{} is not {}. Correct it, or leave it blank.", quote(text), what));
  };
  const auto class_of = [&](std::string_view text) {
    recording_.require_utf8(text, line);
    return text.empty() || !compares_classes(layout_.matching)
               ? unknown
               : static_cast<double>(recording_.label(class_in(layout_.matching, text)));
  };
  const auto cost_in = [&](std::string_view text) {
    if (!text.contains(':')) return parse_cost(text);
    const std::string& name = preview_.columns[layout_[Role::cost].columns[wide_run]];
    return parse_duration(text, cost_unit_of(name).per_second);
  };
  const double cost = number(Role::cost, cost_in, "bad_cost", "a cost of 0 or more");
  if (!std::isnan(cost)) add_cost_name(cells, wide_run, line);
  return recording_.add_extras(
      {{AnswerColumn::label,
        number(Role::label, parse_cell, "bad_label", "a label on the scale of the scores")},
       {AnswerColumn::cost, cost},
       {AnswerColumn::weight,
        number(Role::answer_weight, parse_cost, "bad_count", "a weight of 0 or more")},
       {AnswerColumn::shown_first, number(Role::shown_first, parse_cell, "bad_verdict", "1 or 0")},
       {AnswerColumn::target, class_of(cell(cells, Role::target, line))},
       {AnswerColumn::prediction,
        class_of(layout_.matches_targets ? score_text : cell(cells, Role::prediction, line))}});
}

}  // namespace noisefloor
