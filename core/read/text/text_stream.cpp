#include "read/text/text_stream.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/interrupt.hpp"
#include "read/text/scan.hpp"

namespace noisefloor {
namespace {

// Chunks start small, as many readers want only a file's head.
constexpr std::size_t first_chunk = 64U << 10U;
constexpr std::size_t largest_chunk = 1U << 20U;
constexpr std::size_t padding = 2 * sizeof(Bytes16);

}  // namespace

TextStream::TextStream(SourcePtr source, std::uint64_t offset)
    : source_(std::move(source)),
      buffer_(padding),
      next_(offset),
      chunk_(first_chunk),
      at_(buffer_.data()),
      end_(at_),
      counted_(at_) {
  extend();
  if (window().starts_with("\ufeff")) advance(3);
}

void TextStream::refill() {
  at_ = end_;
  extend();
}

bool TextStream::extend() {
  if (next_ >= source_->size()) return false;
  line();
  const std::size_t kept = end_ - at_;
  if (kept > limits::row_bytes) {
    refuse_here("too_large", formatted("A row or list is longer than the limit of {} MB. Is a "
                                       "quote left open?",
                                       limits::row_bytes >> 20U));
  }

  std::memmove(buffer_.data(), at_, kept);
  const auto added = static_cast<std::size_t>(
      std::min<std::uint64_t>(std::max(chunk_, kept), source_->size() - next_));
  chunk_ = std::min(2 * chunk_, largest_chunk);
  buffer_.resize(std::max(buffer_.size(), kept + added + padding));
  at_ = buffer_.data();
  counted_ = at_;
  end_ = at_ + kept + added;
  stop_if_interrupted();
  source_->read(next_, {at_ + kept, added});
  next_ += added;
  check_is_text(at_ + kept);
  return true;
}

void TextStream::check_is_text(const char* from) {
  *end_ = 0;
  const char* zero = scan(from, [](Bytes16 bytes) { return bytes == 0; });
  if (zero < end_) {
    at_ += zero - at_;
    refuse_here("not_utf8",
                "This is not text, or it is UTF-16 with no byte-order mark. Save it "
                "again as UTF-8; in Excel that is \"CSV UTF-8\".");
  }
}

std::string_view TextStream::rest() {
  while (extend()) {
  }
  return window();
}

std::uint32_t TextStream::line() {
  const char* from = std::exchange(counted_, at_);
  int breaks = 0;
  for (; at_ - from >= 16; from += 16) breaks += std::popcount(bits_of(bytes_at(from) == '\n'));
  if (from < at_)
    breaks += std::popcount(bits_of(bytes_at(from) == '\n') & ((1U << (at_ - from)) - 1));
  line_ += breaks;
  return line_;
}

void TextStream::refuse_here(Code code, std::string message) {
  refuse({.code = code, .message = std::move(message), .file = name(), .line = line()});
}

}  // namespace noisefloor
