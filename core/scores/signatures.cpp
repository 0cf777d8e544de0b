#include "scores/signatures.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scores/wording.hpp"

namespace noisefloor {
namespace {

enum class Match : std::uint8_t { same, different, unchecked };

struct Signatures {
  std::string_view content;
  std::string_view scorer;
  std::string_view settings;
  double weight;  ///< in a weighted mean, and otherwise NaN
};

Signatures signatures_of(const Answers& run, const Answer& answer) {
  const Names& labels = run.recording_of(answer).labels;
  const RowDetail detail = run.detail_of(answer);
  const bool is_weighted = run.parts[answer.part].measure->formula == Formula::ratio;
  return {
      labels[detail.content], labels[detail.scorer], labels[detail.settings],
      is_weighted ? run.extras.at(AnswerColumn::weight, &answer - run.all.data()) : std::nan("")};
}

std::string_view judge_of(const Answers& run, const Answer& answer) {
  return run.recording_of(answer).labels[run.detail_of(answer).judge];
}

std::string_view scheme_of(std::string_view signature) {
  const std::size_t end = signature.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-");
  return end < signature.size() && signature[end] == ':' ? signature.substr(0, end) : "";
}

Match match(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return Match::unchecked;
  if (a == b) return Match::same;
  return scheme_of(a) != scheme_of(b) || may_be_cut_copies(a, b) ? Match::unchecked
                                                                 : Match::different;
}

constexpr std::string_view question_set_scheme = "question-set:";

bool is_of_question_set(std::string_view signature) {
  return signature.starts_with(question_set_scheme);
}

/// A file and its folder. What stands before them differs from one machine to the next.
std::string end_of_path(std::string_view value) {
  const std::string path = replace_all(value, "\\", "/");
  auto parts = split(path, '/');
  std::erase(parts, ".");
  if (parts.size() < 2 || !parts.back().contains('.'))
    return parts.size() == 1 ? std::string(parts[0]) : path;
  return formatted("{}/{}", parts[parts.size() - 2], parts.back());
}

/// Says how two sets of questions differ, or gives nothing.
std::string other_question_set(std::string_view a, std::string_view b) {
  if (a == b || !is_of_question_set(a) || !is_of_question_set(b)) return "";
  for (const std::string_view own : split(a.substr(question_set_scheme.size()), ';')) {
    const std::string_view name = own.substr(0, own.find('='));
    for (const std::string_view other : split(b.substr(question_set_scheme.size()), ';')) {
      if (own == other || !other.starts_with(formatted("{}=", name))) continue;
      return formatted("one has the {} {}, and the other {}", name,
                       quote(own.substr(own.find('=') + 1)), quote(other.substr(name.size() + 1)));
    }
  }
  return "";
}

Match match_content(std::string_view a, std::string_view b) {
  if (!is_of_question_set(a)) return match(a, b);
  return other_question_set(a, b).empty() ? Match::unchecked : Match::different;
}

/// One file may hold them as single-precision numbers.
bool weights_differ(const Signatures& a, const Signatures& b) {
  constexpr double rounding = 1e-6;
  return std::abs(a.weight - b.weight) > rounding * a.weight;
}

Match match_grading(const Signatures& a, const Signatures& b) {
  if (weights_differ(a, b)) return Match::different;
  return match(a.settings, b.settings) == Match::different ? Match::different
                                                           : match(a.scorer, b.scorer);
}

std::string grading_example(const Signatures& a, const Signatures& b) {
  if (weights_differ(a, b))
    return formatted("one weighs {} and the other {}", exact(a.weight), exact(b.weight));
  if (a.settings != b.settings && a.settings.starts_with(parts_prefix) &&
      b.settings.starts_with(parts_prefix))
    return formatted("one has {} rows for a question, and the other {}",
                     a.settings.substr(parts_prefix.size()),
                     b.settings.substr(parts_prefix.size()));
  if (a.settings != b.settings && a.settings.starts_with(against_prefix) &&
      b.settings.starts_with(against_prefix))
    return formatted("one played {} and the other {}",
                     quote(a.settings.substr(against_prefix.size())),
                     quote(b.settings.substr(against_prefix.size())));
  if (match(a.scorer, b.scorer) != Match::different) return "the scorer's settings differ";
  return formatted("{} against {}", quote(a.scorer), quote(b.scorer));
}

/// Says how the judges of a question differ between two runs. Empty if they do not, or are unknown.
std::string other_judges(const Answers& a, const Answers& b, Index question) {
  if (a.count(question) == 1 && b.count(question) == 1 &&
      judge_of(a, a.to(question).front()) == judge_of(b, b.to(question).front()))
    return "";
  const auto of_a = judges_of(a, a.to(question));
  const auto of_b = judges_of(b, b.to(question));
  if (of_a.empty() || of_b.empty() || of_a == of_b) return "";
  return formatted("one was judged by {} and the other by {}", quote_some(of_a), quote_some(of_b));
}

/// Whether both runs drew each question's judge from one pool, as by lot: each judge has a like
/// share of both, and keeps as many questions as chance would leave. The judges are then noise,
/// which the test allows for.
bool share_a_pool_of_judges(const Answers& a, const Answers& b, std::span<const Index> questions) {
  constexpr double most_standard_errors = 2.5;
  constexpr double most_share_apart = 0.15;
  struct Load {
    double in_a = 0;
    double in_b = 0;
    double in_both = 0;
  };
  std::map<std::string, Load> loads;
  for (const Index question : questions) {
    const auto of_a = judges_of(a, a.to(question));
    const auto of_b = judges_of(b, b.to(question));
    if (of_a.size() != 1 || of_b.size() != 1) return false;
    ++loads[of_a.front()].in_a;
    ++loads[of_b.front()].in_b;
    if (of_a == of_b) ++loads[of_a.front()].in_both;
  }
  const auto size = static_cast<double>(questions.size());
  double kept = 0;
  double by_chance = 0;
  for (const auto& [judge, load] : loads) {
    const double moved = load.in_a + load.in_b - (2 * load.in_both);
    if (load.in_a == 0 || load.in_b == 0 ||
        std::abs(load.in_a - load.in_b) >
            std::min(most_standard_errors * std::sqrt(moved), most_share_apart * size))
      return false;
    kept += load.in_both;
    by_chance += load.in_a * load.in_b / size;
  }
  return kept > 0 &&
         by_chance - kept <= most_standard_errors * std::sqrt(by_chance * (1 - (by_chance / size)));
}

void count(SignatureCheck& check, Match result, Index question) {
  if (result == Match::different) {
    check.conflicts.push_back(question);
  } else {
    ++(result == Match::same ? check.matching : check.unchecked);
  }
}

bool has_details(const Answers& run) {
  return std::ranges::any_of(run.parts,
                             [](const Part& part) { return !part.measure->details.empty(); });
}

std::vector<Choice> ways_out_of_conflict(const ColumnUse& columns, bool content_differs) {
  std::vector<Choice> choices{{"ignore_conflicts", "", "Treat them as repeats anyway"}};
  std::vector<std::string> key;
  for (const auto& [role, names] : columns.roles) {
    if (role == "question" || role == "question_text") key.push_back(names);
  }
  if (content_differs && key.size() == 2)
    choices.push_back(
        {"question_col", join(key, ","), "A question for each " + join(key, " and ")});
  return choices;
}

}  // namespace

std::string question_set_signature(std::span<const std::pair<std::string, std::string>> traits) {
  constexpr std::size_t longest = 100;
  const auto spelt = mapped(traits, [](const auto& it) {
    std::string value = lowercase(shortened(end_of_path(it.second), longest));
    std::ranges::replace_if(value, [](char c) { return std::string_view(" -;").contains(c); }, '_');
    return formatted("{}={}", it.first, value);
  });
  return formatted("{}{}", question_set_scheme, join(spelt, ";"));
}

std::vector<std::string> judges_of(const Answers& run, std::span<const Answer> answers) {
  if (!has_details(run)) return {};
  std::set<std::string_view> names;
  for (const Answer& answer : answers) {
    if (const std::string_view name = judge_of(run, answer); !name.empty()) names.insert(name);
  }
  return {names.begin(), names.end()};
}

SignatureChecks check_signatures(const Answers& a, const Answers& b,
                                 std::span<const Index> questions) {
  SignatureChecks checks;
  if (!has_details(a) || !has_details(b)) {
    checks.content.unchecked = checks.grading.unchecked = questions.size();
    return checks;
  }
  const bool is_one_pool = share_a_pool_of_judges(a, b, questions);
  for (const Index question : questions) {
    const Signatures of_a = signatures_of(a, a.to(question).front());
    const Signatures of_b = signatures_of(b, b.to(question).front());
    count(checks.content, match_content(of_a.content, of_b.content), question);
    if (checks.content.conflicts.size() == 1 && checks.content.conflicts.front() == question)
      checks.content.example = other_question_set(of_a.content, of_b.content);
    const std::string judges = is_one_pool ? "" : other_judges(a, b, question);
    count(checks.grading, judges.empty() ? match_grading(of_a, of_b) : Match::different, question);
    if (checks.grading.example.empty() && !checks.grading.conflicts.empty()) {
      checks.grading.example = judges.empty() ? grading_example(of_a, of_b) : judges;
    }
  }
  return checks;
}

std::optional<Problem> conflict_within(const Run& owner, const Names& questions) {
  const Answers& run = owner.answers();
  if (!has_details(run)) return std::nullopt;
  for (Index question = 0; question < questions.size(); ++question) {
    const auto answers = run.to(question);
    if (answers.size() < 2) continue;
    const Signatures first = signatures_of(run, answers.front());
    for (const Answer& answer : answers.subspan(1)) {
      const Signatures other = signatures_of(run, answer);
      const bool content_differs = match_content(first.content, other.content) == Match::different;
      if (!content_differs && match_grading(first, other) != Match::different) continue;
      return Problem{
          .code = "conflicting_repeats",
          .message = formatted(
              "The repeats of {} in {} {}.", quote(questions[question]), quote(owner.name),
              content_differs ? "are different questions under one id"
                              : "were graded differently: " + grading_example(first, other)),
          .file = std::string(run.file_of(answer)),
          .line = run.line_of(answer),
          .choices = ways_out_of_conflict(owner.account.columns, content_differs)};
    }
  }
  return std::nullopt;
}

}  // namespace noisefloor
