#include "read/text/list_text.hpp"

#include <algorithm>
#include <array>

namespace noisefloor {
namespace {

struct Quotes {
  std::string_view open;
  std::string_view close;
};

constexpr std::array<Quotes, 6> quotes{
    {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"**", "**"}}};

std::size_t leading_punctuation(std::string_view text) {
  for (const std::string_view mark : {",", ";", "\t", "，", "、"}) {
    if (text.starts_with(mark)) return mark.size();
  }
  return 0;
}

Word take_word(const Recording& recording, std::string_view& text, std::uint32_t line) {
  for (const auto [open, close] : quotes) {
    if (!text.starts_with(open)) continue;
    const std::size_t end = text.find(close, open.size());
    const std::string_view rest = text.substr(std::min(end, text.size() - 1) + 1);
    const std::string_view after = rest.substr(std::min(rest.size(), close.size() - 1));
    if (end == std::string_view::npos ||
        (!after.empty() && leading_space(after) + leading_punctuation(after) == 0)) {
      recording.refuse_at(line, "unclosed_quote",
                          formatted("A quote is unclosed, or a comma is missing, at {}.",
                                    quote(shortened(text, 50))));
    }
    const Word word{text.substr(open.size(), end - open.size()), true};
    text = after;
    return word;
  }
  std::size_t end = 1;
  while (end < text.size() &&
         leading_space(text.substr(end)) + leading_punctuation(text.substr(end)) == 0) {
    ++end;
  }
  const Word word{text.substr(0, end), false};
  if (word.text.contains('"') || word.text.ends_with('\'')) {
    recording.refuse_at(line, "unclosed_quote",
                        formatted("{} has a quote that was never opened.", quote(word.text)));
  }
  text.remove_prefix(end);
  return word;
}

}  // namespace

std::string_view without_bullet(std::string_view line) {
  line = trim(line);
  const std::size_t digits = std::ranges::find_if_not(line, is_digit) - line.begin();
  const std::string_view rest = line.substr(digits);
  for (const std::string_view mark : {"-", "*", "+", "•", "◦", "–", ".", ")"}) {
    const bool needs_number = mark == "." || mark == ")";
    if (needs_number == (digits > 0) && rest.starts_with(mark) &&
        leading_space(rest.substr(mark.size())) > 0) {
      return trim(rest.substr(mark.size()));
    }
  }
  return line;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  return split(text, text.contains('\n') ? '\n' : '\r');
}

std::vector<ListLine> split_list(const Recording& recording, std::string_view text,
                                 std::uint32_t first_line) {
  std::vector<ListLine> lines;
  for (const std::string_view raw : lines_of(text)) {
    ListLine line{without_bullet(raw), first_line++};
    line.bulleted = line.text.size() < trim(raw).size();
    bool parted = true;
    for (std::string_view rest = line.text; !rest.empty();) {
      if (const std::size_t mark = leading_punctuation(rest)) {
        rest.remove_prefix(mark);
        parted = line.punctuated = true;
      } else if (const std::size_t space = leading_space(rest)) {
        rest.remove_prefix(space);
      } else {
        line.words.push_back(take_word(recording, rest, line.number));
        line.spaced = line.spaced || (!parted && !line.words.back().quoted);
        parted = false;
      }
    }
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

std::string_view take_heading(std::string_view& text, std::uint32_t& line) {
  const std::string_view bare = trim(text);
  const std::string_view first = trim(bare.substr(0, bare.find_first_of("\r\n")));
  const std::string_view unmarked =
      first.substr(std::min(first.size(), first.find_first_not_of('#')));
  const bool is_title = unmarked.size() < first.size() && unmarked.starts_with(' ');
  if (!is_title && !first.ends_with(':') && !first.ends_with(":**")) return {};
  line += static_cast<std::uint32_t>(std::count(text.data(), first.data(), '\n'));
  text.remove_prefix(first.data() + first.size() - text.data());
  return first;
}

}  // namespace noisefloor
