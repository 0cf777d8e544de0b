// A file that is still being written, which mostly stops in the middle of a line.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "read/source.hpp"

namespace noisefloor {
class WholeLines final : public Source {
 public:
  explicit WholeLines(SourcePtr file)
      : Source(file->name(), end_of_last_line(*file)), file_(std::move(file)) {}

  void read(std::uint64_t offset, std::span<char> buffer) const override {
    file_->read(offset, buffer);
  }
  [[nodiscard]] SourcePtr neighbour(const std::string& file_name) const override {
    return file_->neighbour(file_name);
  }
  [[nodiscard]] std::vector<std::string> members() const override { return {}; }
  [[nodiscard]] SourcePtr member(const std::string& /*member_name*/) const override {
    return nullptr;
  }

 private:
  static std::uint64_t end_of_last_line(const Source& file) {
    for (std::uint64_t end = file.size(); end > 0;) {
      std::string block(std::min<std::uint64_t>(end, 1 << 16), '\0');
      end -= block.size();
      file.read(end, block);
      if (const std::size_t at = block.rfind('\n'); at != std::string::npos) return end + at + 1;
    }
    return 0;
  }

  SourcePtr file_;
};

}  // namespace noisefloor
