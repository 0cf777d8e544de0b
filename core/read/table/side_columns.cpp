#include "read/table/side_columns.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "read/table/column_names.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

/// A longer cell is prose, of which the start is enough to tell it from the others.
constexpr std::size_t longest_side_cell = 120;

bool is_named_as_outcome(const Preview& table, const Layout& layout, std::size_t column) {
  const std::string plain = plain_column_name(table.columns[column]);
  const auto is_of_run = [&](std::size_t run) {
    return formatted("_{}_", plain)
        .contains(formatted("_{}_", plain_column_name(table.columns[run])));
  };
  if (std::ranges::any_of(layout.runs, is_of_run) || std::ranges::contains(layout.of_rows, column))
    return true;
  if (has_word(plain, vocabulary::of_questions)) return false;
  const Meaning meaning = meaning_of(plain);
  return is_metric(meaning) || meaning == Meaning::cost || meaning == Meaning::answer ||
         has_word(plain, vocabulary::judgements) || has_word(plain, vocabulary::of_answers);
}

}  // namespace

SideColumns::SideColumns(Recording& recording, const Preview& table, const Layout& layout) {
  for (std::size_t column = 0; column < table.columns.size() && layout.questions.empty();
       ++column) {
    const bool is_target = std::ranges::contains(layout[Role::target].columns, column) ||
                           std::ranges::contains(layout[Role::target_text].columns, column);
    if (!is_target && !std::ranges::contains(layout.unused, table.columns[column])) continue;
    columns_.push_back(column);
    SideColumn& kept = recording.side_columns.emplace_back();
    kept.name = table.columns[column];
    kept.is_named_as_outcome = !is_target && is_named_as_outcome(table, layout, column);
  }
}

void SideColumns::add(Recording& recording, Cells cells, Index question) const {
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    SideColumn& column = recording.side_columns[at];
    if (column.varies) continue;
    const std::string_view cell = cells[columns_[at]];
    if (cell.size() <= longest_side_cell) {
      column.add(question, cell);
    } else {
      column.add(question, shortened(cell, longest_side_cell));
    }
  }
}

}  // namespace noisefloor
