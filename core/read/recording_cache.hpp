#pragma once

#include <map>
#include <memory>

#include "read/format.hpp"

namespace noisefloor {

using RecordingPtr = std::shared_ptr<const Recording>;

/// Remembers what each source holds, so that choosing a metric or an option rereads nothing.
class RecordingCache {
 public:
  RecordingPtr recording(const SourcePtr& source, const Columns& given);

  /// A table's `cells`, with no role given to any column; or what any other file holds. It is not
  /// kept, and leaves what is.
  RecordingPtr cells_of(const SourcePtr& source, const Columns& given);

  /// Whether it holds only the first rows of some table.
  [[nodiscard]] bool has_partial() const;

  /// A source for each list or sheet, if the user has named several. Otherwise the source itself.
  std::vector<SourcePtr> parts_of(const SourcePtr& source, const Columns& columns);

  /// Refuses a source of no known format.
  FormatKind kind(const SourcePtr& source);

  /// Those of a packed folder. Anything else has none.
  const std::vector<SourcePtr>& files_in(const SourcePtr& archive);

  void forget(const SourcePtr& source);

 private:
  struct Entry {
    std::optional<FormatKind> kind{};
    Columns columns{};
    RecordingPtr recording{};
  };

  struct FilePart {
    SourcePtr whole;
    std::string Columns::* option;
    std::string value;
  };

  /// The text within a container. The latest are kept, as each trial of a reading wants it again.
  SourcePtr content_of(const SourcePtr& source, const std::string& sheet);
  void forget_contents();

  std::map<std::pair<SourcePtr, std::string>, SourcePtr> contents_;
  std::uint64_t content_bytes_ = 0;
  std::map<SourcePtr, Entry> entries_;
  std::map<SourcePtr, FilePart> parts_;
  std::map<SourcePtr, std::vector<SourcePtr>> archives_;
};

}  // namespace noisefloor
