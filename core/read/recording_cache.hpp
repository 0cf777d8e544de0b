#pragma once

#include <map>
#include <memory>

#include "read/format.hpp"

namespace noisefloor {

using RecordingPtr = std::shared_ptr<const Recording>;

/// Remembers what each source holds, so that choosing a metric or an option rereads nothing.
class RecordingCache {
 public:
  RecordingPtr recording(const SourcePtr& source, const Columns& columns);

  /// Refuses a source of no known format.
  FormatKind kind(const SourcePtr& source);

  void forget(const SourcePtr& source) { entries_.erase(source); }

 private:
  struct Entry {
    FormatKind kind;
    Columns columns{};
    RecordingPtr recording{};
  };

  std::map<SourcePtr, Entry> entries_;
};

}  // namespace noisefloor
