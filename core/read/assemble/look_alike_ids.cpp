#include <array>

#include "read/assemble/steps.hpp"

namespace noisefloor {
namespace {

/// The bytes of a leading character that Unicode's composed form joins to the one before: an
/// accent, a Korean vowel or final, or a Japanese voicing mark.
std::size_t leading_mark(std::string_view text) {
  if (text.substr(0, 2) >= "\u0300" && text.substr(0, 2) <= "\u036F") return 2;
  const std::string_view three = text.substr(0, 3);
  return (three >= "\u1160" && three <= "\u11FF") || is_one_of(three, {"\u3099", "\u309A"}) ? 3 : 0;
}

bool has_marks(std::string_view id) {
  while (!id.empty() && leading_mark(id) == 0) id.remove_prefix(1);
  return !id.empty();
}

/// With a question mark for each character beyond ASCII, whether it is composed or not.
std::string without_accents(std::string_view id) {
  std::string key;
  while (!id.empty()) {
    const std::size_t mark = leading_mark(id);
    const auto byte = static_cast<unsigned char>(id.front());
    if (mark > 0 && !key.empty()) key.back() = '?';
    if (mark == 0 && (byte < 0x80 || byte >= 0xC0)) key += byte < 0x80 ? id.front() : '?';
    id.remove_prefix(std::clamp<std::size_t>(mark, 1, id.size()));
  }
  return key;
}

/// In lower case, with dashes for underscores, no zeros before a number, and no ".0" after it.
std::string without_padding(std::string_view id) {
  if (id.ends_with(".0")) id.remove_suffix(2);
  std::string key;
  for (std::size_t at = 0; at < id.size(); ++at) {
    const bool is_leading =
        (key.empty() || !is_digit(key.back())) && at + 1 < id.size() && is_digit(id[at + 1]);
    if (id[at] != '0' || !is_leading) key += id[at];
  }
  return lowercase(replace_all(key, "_", "-"));
}

bool names(const Run& run, Index question) {
  const auto answers = run.answers().to(question);
  return !answers.empty() && answers.front().row != none;
}

}  // namespace

void note_look_alike_ids(Scores& scores) {
  const auto is_whole = [&](const Run& run) {
    return run.is_total() || (run.account.attempted == Attempted::recorded &&
                              run.account.questions == scores.questions.size());
  };
  if (scores.runs.size() < 2 || std::ranges::all_of(scores.runs, is_whole)) return;
  std::array<ankerl::unordered_dense::map<std::string, Index>, 2> seen;
  for (Index question = 0; question < scores.named; ++question) {
    const auto has_it = [&](const Run& run) { return names(run, question); };
    if (std::ranges::all_of(scores.runs, has_it)) continue;
    const std::string_view id = scores.questions[question];
    for (const bool by_accents : {false, true}) {
      const std::string key = by_accents ? without_accents(id) : without_padding(id);
      if (by_accents && !key.contains('?')) continue;
      const Index other = seen.at(by_accents ? 1 : 0).try_emplace(key, question).first->second;
      const auto has_both = [&](const Run& run) { return has_it(run) && names(run, other); };
      if (other == question || std::ranges::any_of(scores.runs, has_both) ||
          (by_accents && has_marks(id) == has_marks(scores.questions[other])))
        continue;
      scores.notes.push_back(
          {"ids_look_alike",
           formatted(
               "The ids {} and {} are not paired, but may be one question: {}. Write the ids the "
               "same way in every run.",
               quote(scores.questions[other]), quote(id),
               by_accents
                   ? "one has its accents composed (Unicode NFC), and the other decomposed (NFD)"
                   : "they differ only in zeros, capitals or dashes")});
      return;
    }
  }
}

}  // namespace noisefloor
