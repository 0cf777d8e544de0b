#include "read/source.hpp"

#include "base/note.hpp"
#include "base/text.hpp"

namespace noisefloor {
namespace {

SourcePtr find(const MemorySource::Related& sources, const std::string& name) {
  const auto found = sources.find(name);
  return found == sources.end() ? nullptr : found->second;
}

}  // namespace

SourcePtr Source::opened(const std::string& container) const {
  refuse({"unknown_format",
          formatted("This is in the form {}, which is read only from a file.", container), name()});
}

void MemorySource::read(std::uint64_t offset, std::span<char> buffer) const {
  text_.copy(buffer.data(), buffer.size(), offset);
}

SourcePtr MemorySource::neighbour(const std::string& file_name) const {
  return find(neighbours_, file_name);
}

std::vector<std::string> MemorySource::members() const {
  return mapped(members_, &Related::value_type::first);
}

SourcePtr MemorySource::member(const std::string& member_name) const {
  return find(members_, member_name);
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view file_stem(std::string_view path) {
  std::string_view name = file_name(path);
  if (name.ends_with(".gz")) name.remove_suffix(3);
  const std::size_t dot = name.rfind('.');
  // "gpt-4.1" has no extension.
  const bool has_extension =
      dot != std::string_view::npos && dot > 0 && dot + 1 < name.size() && !is_digit(name[dot + 1]);
  return has_extension ? name.substr(0, dot) : name;
}

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.contains('/') ? path.rfind('/') : 0);
}

std::string run_name_from_path(std::string_view path) {
  const auto says_little = [](std::string_view name) {
    return is_one_of(lowercase(name), {"results", "result", "report", "per_instance_details",
                                       "per_instance_stats", "eval_results", "logs", ".", ".."});
  };
  if (!says_little(file_stem(path))) return std::string(file_stem(path));
  for (auto folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (!says_little(file_name(folder))) return std::string(file_name(folder));
  }
  return std::string(file_stem(path));
}

}  // namespace noisefloor
