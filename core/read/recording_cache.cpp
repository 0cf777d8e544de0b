#include "read/recording_cache.hpp"

#include "read/formats.hpp"

namespace noisefloor {

RecordingPtr RecordingCache::recording(const SourcePtr& source, const Columns& columns) {
  if (const auto found = entries_.find(source); found != entries_.end()) {
    const Entry& entry = found->second;
    if (entry.recording && entry.columns == columns) return entry.recording;
    entries_.erase(found);
  }
  const FileHead head = head_of(source);
  const Format& format = recognise(head);
  auto recording = std::make_shared<Recording>(source->name(), std::string(format.name));
  format.read(head, columns, *recording);
  entries_.emplace(source, Entry{format.kind, columns, recording});
  return recording;
}

FormatKind RecordingCache::kind(const SourcePtr& source) {
  if (const auto found = entries_.find(source); found != entries_.end()) return found->second.kind;
  const FormatKind kind = recognise(head_of(source)).kind;
  entries_.emplace(source, Entry{kind});
  return kind;
}

}  // namespace noisefloor
