#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/note.hpp"
#include "read/source.hpp"

namespace noisefloor {

/// A source's text through a window: without its byte order mark, and followed by a zero byte.
/// Bytes that are not UTF-8 pass through, as they matter only in what is used.
class TextStream {
 public:
  explicit TextStream(SourcePtr source, std::uint64_t offset = 0);
  TextStream(const TextStream&) = delete;
  TextStream& operator=(const TextStream&) = delete;

  /// What is unread in the window. It is empty only at the end of the text.
  [[nodiscard]] std::string_view window() const { return {at_, end_}; }
  [[nodiscard]] char peek() const { return *at_; }

  /// Moves on within the window. Views into it are void once it is used up.
  void advance(std::size_t bytes) {
    at_ += bytes;
    if (at_ >= end_) refill();
  }

  /// Widens the window, which voids views into it. False at the end of the text.
  bool extend();

  /// All that is unread.
  std::string_view rest();

  [[nodiscard]] std::uint64_t offset() const { return next_ - (end_ - at_); }
  std::uint32_t line();
  [[nodiscard]] const std::string& name() const { return source_->name(); }

  [[noreturn]] void refuse_here(Code code, std::string message);

 private:
  void refill();
  void check_is_text(const char* from);

  SourcePtr source_;
  std::vector<char> buffer_;
  std::uint64_t next_;  ///< the first byte of the source that is not yet in the buffer
  std::size_t chunk_;
  char* at_;
  char* end_;  ///< a zero stands here
  const char* counted_;
  std::uint32_t line_ = 1;  ///< at `counted_`
};

}  // namespace noisefloor
