// Of the rows that share an id, the one that the user says counts: the last, or the lowest.
#pragma once

#include <span>

#include "read/table/layout.hpp"

namespace noisefloor {

class CountedRows {
 public:
  struct Kept {
    std::vector<std::string> cells;
    std::uint32_t line;
    double score;
  };

  /// Refuses a layout in which no row could be picked.
  CountedRows(const Recording& recording, const Layout& layout, const Columns& named);

  void offer(std::span<const std::string_view> cells, std::uint32_t line);

  /// In the file's order.
  std::vector<Kept> take();

 private:
  [[nodiscard]] double place_of(std::string_view score) const;

  const Recording& recording_;
  ColumnIndexes key_columns_;
  std::optional<std::size_t> score_column_;  ///< if the lowest counts
  std::vector<std::string> pass_values_;
  Names keys_;
  std::vector<Kept> kept_;  ///< beside `keys_`
  std::size_t bytes_ = 0;
};

}  // namespace noisefloor
