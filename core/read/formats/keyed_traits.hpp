// Benchmarks, clusters and tags from an object that a harness keeps with each question, by the keys
// that the column options name.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "read/format.hpp"

namespace noisefloor {

class KeyedTraits {
 public:
  /// `object_name` is the harness's word for the object, such as "metadata".
  KeyedTraits(Recording& recording, const Columns& columns, std::string object_name);

  /// The harness averages the groups that this key makes. They are the benchmarks, unless the user
  /// names others.
  void average_by(const std::string& key);
  /// The keys that are looked for.
  [[nodiscard]] std::vector<std::string> keys() const;

  void add(Index question, const JsonValue& object, std::uint32_t line);

  /// Refuses a key that no question had.
  void finish() const;

 private:
  void require(bool found, const std::string& option, const std::string& key) const;

  Recording& recording_;
  const Columns& columns_;
  std::string object_name_;
  std::set<std::string> offered_;
  bool found_cluster_ = false;
  bool found_tag_ = false;
  std::string benchmark_key_;
  bool is_averaged_ = false;
};

}  // namespace noisefloor
