// Which files are read, and in what order.
#include <ranges>

#include "read/assemble/gather.hpp"

namespace noisefloor {
namespace {

bool is_named_json(const Source& source) {
  return source.name().ends_with(".json") || source.name().ends_with(".jsonl");
}

/// The files of a folder in order, but for those that are hidden within it or are installed
/// packages.
std::vector<SourcePtr> listing_of(std::vector<SourcePtr> files) {
  if (files.empty()) return files;
  std::ranges::stable_sort(files, path_less, &Source::name);
  const auto first = split(folder_of(files.front()->name()), '/');
  const auto last = split(folder_of(files.back()->name()), '/');
  const auto depth = std::ranges::mismatch(first, last).in1 - first.begin();
  std::erase_if(files, [&](const SourcePtr& file) {
    const auto parts = split(file->name(), '/');
    return std::ranges::any_of(parts | std::views::drop(depth), [](std::string_view part) {
      return (part.starts_with('.') && !is_one_of(part, {".", ".."})) || part == "node_modules";
    });
  });
  return files;
}

}  // namespace

bool path_less(std::string_view a, std::string_view b) {
  const auto [x, y] = std::ranges::mismatch(a, b);
  if (x == a.end() || y == b.end()) return y != b.end();
  return *x == '/' || (*y != '/' && natural_less(a, b));
}

std::vector<SourcePtr> files_to_read(RecordingCache& recordings, const Bundle& bundle,
                                     Notes& notes) {
  if (bundle.sources.size() == 1 && !bundle.is_folder) return bundle.sources;
  std::map<FormatKind, std::vector<SourcePtr>> by_kind;
  std::vector<std::string> damaged;
  for (const SourcePtr& source : bundle.is_folder ? listing_of(bundle.sources) : bundle.sources) {
    try {
      const FormatKind kind = recordings.kind(source);
      // JSON that is cut short enough looks like a list, and only reading it tells.
      if (kind == FormatKind::list && is_named_json(*source)) recordings.recording(source, {});
      const bool all_are_wanted = !bundle.is_folder && kind != FormatKind::companion;
      by_kind[all_are_wanted ? FormatKind::harness : kind].push_back(source);
    } catch (const InputError& error) {
      if (!bundle.is_folder) throw;
      if (is_named_json(*source) && is_one_of(error.problem().code.name(), {"truncated", "empty"}))
        damaged.push_back(source->name());
    }
  }
  if (!damaged.empty()) {
    notes.push_back({"files_skipped",
                     formatted("Not read, as they are cut short: {}.", quote_some(damaged, 3))});
  }
  by_kind.erase(FormatKind::list);
  if (by_kind.empty()) {
    const std::string first = bundle.sources.empty() ? "" : bundle.sources.front()->name();
    refuse({.code = "no_results",
            .message = formatted("None of the folder's {} holds results by question.",
                                 counted(bundle.sources.size(), "file")),
            .file = std::string(folder_of(first))});
  }
  return by_kind.begin()->second;
}

bool is_companion(RecordingCache& recordings, const Bundle& bundle) {
  try {
    return !bundle.is_folder && recordings.kind(bundle.sources.front()) == FormatKind::companion;
  } catch (const InputError&) {
    return false;  // Reading it will say what is wrong.
  }
}

}  // namespace noisefloor
