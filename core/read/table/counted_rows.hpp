// Of the rows that share an id, the one that the user says counts: the last, the lowest or the
// highest.
#pragma once

#include <span>

#include "read/table/layout.hpp"

namespace noisefloor {

class CountedRows {
 public:
  struct Kept {
    std::vector<std::string> cells;
    std::uint32_t line;
    std::size_t rows;  ///< that it stands for
  };

  /// Refuses a layout in which no row could be picked.
  CountedRows(const Recording& recording, const Preview& table, const Layout& layout,
              const Columns& named);

  void offer(std::span<const std::string_view> cells, std::uint32_t line);

  /// In the file's order.
  std::vector<Kept> take();

  /// Marks each answer that a further row could have changed with the number of its rows, so that a
  /// run which lacks some of a problem's tests conflicts with one that has them.
  static void sign_answers(Recording& recording, std::span<const Kept> kept, SameId policy);

 private:
  using Cells = std::span<const std::string_view>;

  [[nodiscard]] double claim_of(std::string_view score) const;
  [[nodiscard]] bool replaces(Cells cells, const Kept& kept) const;
  void require_one_question(Cells cells, std::uint32_t line, const Kept& kept) const;

  const Recording& recording_;
  const Preview& table_;
  const Layout& layout_;
  SameId policy_;
  ColumnIndexes key_columns_;
  std::vector<std::string> pass_values_;
  Names keys_;
  std::vector<Kept> kept_;  ///< beside `keys_`
  std::size_t bytes_ = 0;
};

}  // namespace noisefloor
