#include "read/text/text_stream.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/stream.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "read/text/scan.hpp"

namespace noisefloor {
namespace {

// Chunks start small, as many readers want only a file's head.
constexpr std::size_t first_chunk = 64U << 10U;
constexpr std::size_t largest_chunk = 1U << 20U;
constexpr std::size_t padding = 2 * sizeof(Bytes16);

std::string_view encoding_name(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "UTF-16";
  return start.contains('\0') ? "binary data or UTF-16" : "perhaps Windows-1252 or Latin-1";
}

}  // namespace

TextStream::TextStream(SourcePtr source, std::uint64_t offset)
    : source_(std::move(source)),
      buffer_(padding),
      next_(offset),
      chunk_(first_chunk),
      at_(buffer_.data()),
      end_(at_),
      filled_(at_),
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
  const std::size_t checked = end_ - at_;
  const std::size_t kept = filled_ - at_;
  if (kept > limits::row_bytes) {
    refuse_here("too_large", formatted("A row or list is longer than the limit of {} MB. Is a "
                                       "quote left open?",
                                       limits::row_bytes >> 20U));
  }
  *end_ = hidden_;
  std::memmove(buffer_.data(), at_, kept);
  const auto added = static_cast<std::size_t>(
      std::min<std::uint64_t>(std::max(chunk_, kept), source_->size() - next_));
  chunk_ = std::min(2 * chunk_, largest_chunk);
  buffer_.resize(std::max(buffer_.size(), kept + added + padding));
  at_ = buffer_.data();
  counted_ = at_;
  end_ = at_ + checked;
  filled_ = at_ + kept + added;
  source_->read(next_, {at_ + kept, added});
  next_ += added;
  check_encoding();
  return true;
}

void TextStream::check_encoding() {
  *filled_ = 0;
  const char* at = end_;
  // Bytes above 127 are negative, so this stops at them and at zeros.
  while ((at = scan(at, [](Bytes16 bytes) { return bytes <= 0; })) < filled_) {
    const bool near_end = filled_ - at < 4;
    if (near_end && next_ < source_->size()) break;
    rapidjson::StringStream character(at);
    unsigned code_point = 0;
    if (*at == 0 || !rapidjson::UTF8<>::Decode(character, &code_point)) {
      const std::string_view encoding = encoding_name({buffer_.data(), filled_});
      at_ += at - at_;
      refuse_here("not_utf8",
                  formatted("This is not UTF-8 text ({}){}. Save it again as UTF-8; in Excel "
                            "that is \"CSV UTF-8\".",
                            encoding, near_end ? ", or it is cut short" : ""));
    }
    at += character.Tell();
  }
  end_ += at - end_;
  hidden_ = std::exchange(*end_, 0);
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
