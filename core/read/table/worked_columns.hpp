// Columns that a table does not have, but that are worked out from its cells once the user names
// them: "passed+failed", or "judgment.rating" for a value inside a cell's text.
#pragma once

#include <span>

#include "read/table/layout.hpp"
#include "read/text/labelled_values.hpp"

namespace noisefloor {

/// Whether a value has this label, or one that ends in it, as "Final score" ends in "score".
bool has_label(const LabelledValue& found, std::string_view plain_label);

class WorkedColumns {
 public:
  /// Appends to the table each column that the user's score names and that it can work out.
  void add_to(Preview& table, const Columns& named);

  [[nodiscard]] bool empty() const { return columns_.empty(); }
  [[nodiscard]] bool has_labels() const { return !empty() && !columns_.front().label.empty(); }

  /// A further row of that table, with the cells that it lacks. The next call voids them.
  std::span<const std::string_view> completed(std::span<const std::string_view> cells);

 private:
  struct Column {
    ColumnIndexes parts;
    std::string label{};  ///< to look for in its one part; with none, the parts are added up

    [[nodiscard]] std::string cell_in(std::span<const std::string_view> cells) const;
  };

  static std::optional<Column> column_named(const Preview& table, std::string_view name);

  std::vector<Column> columns_;
  std::size_t own_width_ = 0;
  std::vector<std::string> worked_;
  std::vector<std::string_view> cells_;
};

}  // namespace noisefloor
