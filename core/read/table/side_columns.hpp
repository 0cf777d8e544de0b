// Keeps the cells of a table's columns that have no role, for a scan.
#pragma once

#include "read/table/layout.hpp"
#include "read/table/row_reader.hpp"

namespace noisefloor {

class SideColumns {
 public:
  SideColumns() = default;
  SideColumns(Recording& recording, const Preview& table, const Layout& layout);

  [[nodiscard]] bool empty() const { return columns_.empty(); }
  void add(Recording& recording, Cells cells, Index question) const;

 private:
  ColumnIndexes columns_;  ///< beside the recording's
};

}  // namespace noisefloor
