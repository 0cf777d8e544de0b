#include "read/assemble/shared_rows.hpp"

#include <algorithm>
#include <cmath>

#include "scores/signatures.hpp"

namespace noisefloor {
namespace {

/// Plain repeats look as if only failures were tried again less often than this.
constexpr double chance_of_only_failures = 1e-3;
/// Plain repeats differ by more standard errors than this once in a hundred times.
constexpr double usual_drift = 2.58;
/// On fewer questions, two runs may well agree throughout, and their gap's spread is unsure.
constexpr std::size_t fewest_rerun_questions = 20;

/// A question that has several rows in one file.
struct Rerun {
  Index question;
  std::span<const Answer> earlier;
  const Answer* last;
};

std::vector<Rerun> reruns_in(const Answers& answers, Index questions) {
  std::vector<Rerun> found;
  for (Index question = 0; question < questions; ++question) {
    const auto own = answers.to(question);
    if (own.size() > 1 && own.front().part == own.back().part && own.back().row != none &&
        own.front().row != none)
      found.push_back({question, own.first(own.size() - 1), &own.back()});
  }
  return found;
}

bool is_numbered(const Answers& answers, const Rerun& rerun) {
  return answers.detail_of(*rerun.last).sample != none ||
         answers.detail_of(*rerun.last).judge != answers.detail_of(rerun.earlier.front()).judge;
}

/// Whether only some questions have a further row, and those after a call that failed.
bool follow_errors(const Run& run, std::span<const Rerun> reruns) {
  const auto has_only_errors = [](const Rerun& it) {
    return std::ranges::none_of(
        it.earlier, [](const Answer& answer) { return answer.status == Status::scored; });
  };
  return reruns.size() < run.account.questions &&
         2 * std::ranges::count_if(reruns, has_only_errors) > std::ssize(reruns);
}

/// Or after a wrong answer, too often for chance.
bool follow_failures(const Run& run, std::span<const Rerun> reruns, Index questions) {
  const Answers& answers = run.answers();
  double failed_first = 0;
  for (Index question = 0; question < questions; ++question)
    failed_first += answers.has(question) && answers.values(question).front() == 0 ? 1 : 0;
  const auto began_badly = [&](const Rerun& it) {
    return answers.values(it.question).front() == 0;
  };
  return std::ranges::all_of(reruns, began_badly) &&
         std::pow(failed_first / static_cast<double>(run.account.questions), reruns.size()) <
             chance_of_only_failures;
}

/// Whether the file goes through its questions again, after it has been through them all.
bool starts_over(std::span<const Rerun> reruns) {
  const auto first_rows = mapped(reruns, [](const Rerun& it) { return it.earlier.front().row; });
  const auto last_rows = mapped(reruns, [](const Rerun& it) { return it.last->row; });
  return reruns.size() >= fewest_rerun_questions &&
         std::ranges::max(first_rows) < std::ranges::min(last_rows);
}

bool has_drifted(const Answers& answers, std::span<const Rerun> reruns) {
  double sum = 0;
  double squares = 0;
  for (const Rerun& rerun : reruns) {
    double gap = 0;
    for (const Answer& answer : rerun.earlier)
      gap += answers.score_of(*rerun.last) - answers.score_of(answer);
    sum += gap;
    squares += gap * gap;
  }
  return sum * sum > usual_drift * usual_drift * squares;
}

/// Whether the rows before the last are those of another run, as when a script adds to its log.
bool go_on_from(const Answers& answers, std::span<const Rerun> reruns, const Answers& other) {
  const auto was_other = [&](const Rerun& it) {
    return other.has(it.question) &&
           other.values(it.question).back() == answers.score_of(it.earlier.back());
  };
  const auto has_changed = [&](const Rerun& it) {
    return answers.score_of(*it.last) != answers.score_of(it.earlier.back());
  };
  return &other != &answers && std::ranges::all_of(reruns, was_other) &&
         std::ranges::any_of(reruns, has_changed);
}

/// Empty if nothing speaks against repeats.
std::string why_no_repeats(const Scores& scores, const Run& run, std::span<const Rerun> reruns) {
  const Answers& answers = run.answers();
  if (follow_errors(run, reruns)) return "has further rows for questions whose calls had failed";
  if (is_numbered(answers, reruns.front())) return "";
  if (follow_failures(run, reruns, scores.questions.size()))
    return "has further rows only for questions that had scored 0";
  if (!starts_over(reruns)) return "";
  for (const Run& other : scores.runs) {
    if (other.is<Answers>() && go_on_from(answers, reruns, other.answers()))
      return formatted("has the very scores of {}, and then goes through its questions again",
                       quote(other.name));
  }
  return has_drifted(answers, reruns)
             ? "goes through its questions again, and the last time has another score"
             : "";
}

}  // namespace

void doubt_shared_rows(const Scores& scores) {
  for (const Run& run : scores.runs) {
    if (run.account.answers <= run.account.questions || !run.is<Answers>()) continue;
    const Answers& answers = run.answers();
    const Recording& file = *answers.parts.front().recording;
    if (file.is_export || file.has_seeds || !std::ranges::contains(file.options_used, "same_id"))
      continue;
    const std::vector<Rerun> reruns = reruns_in(answers, scores.questions.size());
    const std::string why = reruns.empty() ? "" : why_no_repeats(scores, run, reruns);
    // Different questions under one id are a conflict, with choices of its own.
    if (why.empty() || conflict_within(run, scores.questions)) continue;
    Choice last = last_row_counts();
    if (answers.detail_of(*reruns.front().last).sample != none)
      last.more = {{"sample_col", no_column}};
    refuse({.code = "choose_rows",
            .message = formatted("{} {}. Which rows count?", quote(run.name), why),
            .file = std::string(answers.file_of(*reruns.front().last)),
            .line = answers.line_of(*reruns.front().last),
            .choices = {last, rows_are_repeats()}});
  }
}

}  // namespace noisefloor
