// A table's column that has no role, kept by question so that a result can be sliced by it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scores/names.hpp"

namespace noisefloor {

class SideColumn {
 public:
  /// The first row of a question gives its cell. Later rows can only agree with that or not.
  void add(Index question, std::string_view cell) {
    if (question >= cells_.size()) cells_.resize(question + 1);
    if (has(question)) {
      (at(question) == cell ? is_confirmed : varies) = true;
      return;
    }
    cells_[question] = {static_cast<Index>(text_.size()), static_cast<Index>(cell.size())};
    text_ += cell;
  }
  [[nodiscard]] bool has(Index question) const {
    return question < cells_.size() && cells_[question].start != none;
  }
  [[nodiscard]] std::string_view at(Index question) const {
    return {text_.data() + cells_[question].start, cells_[question].size};
  }

  std::string name;
  bool is_named_as_outcome = false;  ///< such as a metric, a cost or the model's own words
  bool varies = false;               ///< between the rows of one question
  bool is_confirmed = false;         ///< by a question's second row

 private:
  struct Cell {
    Index start = none;
    Index size = 0;
  };

  std::string text_;
  std::vector<Cell> cells_;
};

}  // namespace noisefloor
