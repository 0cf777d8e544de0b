#pragma once

#include "read/table/table_builder.hpp"
#include "read/text/json_cursor.hpp"

namespace noisefloor {

/// Makes a table's row of a JSON record. Nested keys are columns too, with dots between their
/// parts.
class RecordReader {
 public:
  RecordReader(JsonCursor& json, TableBuilder& table) : json_(json), table_(table) {}

  /// Gives the next row a cell that its record lacks.
  void set(std::string_view column, std::string text);

  /// Ends the row with the object at the cursor, or with the score there.
  void read_record();

 private:
  void read_value(std::string_view key, int depth);
  void read_list(const JsonValue& list);

  JsonCursor& json_;
  TableBuilder& table_;
  std::string path_;
  std::vector<std::string> cells_;
  std::vector<bool> filled_;
  std::vector<std::string_view> views_;
};

}  // namespace noisefloor
