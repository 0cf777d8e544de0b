// Which answers belong to one pass over the whole benchmark, such as a seed or an epoch, and which
// repeats have been lost.
#include <algorithm>
#include <map>
#include <set>

#include "read/assemble/steps.hpp"

namespace noisefloor {

namespace {

/// Whether a question has a later repeat without an earlier one. Repeats are numbered from 0.
bool skips_a_repeat(const Answers& answers, const auto& number_at) {
  for (Index question = 0; answers.blank.empty() && question + 1 < answers.starts.size();
       ++question) {
    for (Index at = answers.starts[question]; at < answers.starts[question + 1]; ++at) {
      if (std::cmp_greater_equal(number_at(at), answers.count(question))) return true;
    }
  }
  return false;
}

/// Says whether the answers' labels show that every question was to have every repeat.
bool number_whole_repeats(const FoundRun& found, Answers& answers) {
  const auto has_seeds = [](const Piece& piece) {
    return piece.recording->has_seeds &&
           !is_one_of(piece.run->exported.repeats, {repeat_kinds::files, repeat_kinds::not_seeds});
  };
  const bool has_seed_labels = std::ranges::any_of(found.pieces, has_seeds);
  const bool is_seeded = has_seed_labels || found.files_are_seeds;
  const bool is_by_file = found.pieces.back().repeat > 0;
  // By the file's place among the repeats, and the label that it gives the answer.
  using Key = std::pair<std::size_t, std::string_view>;
  const auto key_of = [&](const Answer& answer) {
    const Recording& recording = answers.recording_of(answer);
    const bool has_label = has_seed_labels || !is_by_file;
    return Key{found.pieces[answer.part].repeat,
               has_label
                   ? recording.labels[recording.whole_repeat_of(answers.detail_of(answer).sample)]
                   : ""};
  };
  struct Coverage {
    Index questions = 0;
    Index last = none;
    std::uint8_t number = 0;
  };
  std::map<Key, Coverage> repeats;
  std::vector<const Coverage*> of;
  of.reserve(answers.all.size());
  Index answered = 0;
  for (Index question = 0; question + 1 < answers.starts.size(); ++question) {
    answered +=
        answers.has(question) && answers.to(question).front().status != Status::missing ? 1 : 0;
    for (const Answer& answer : answers.to(question)) {
      const Key key = key_of(answer);
      if (answer.status == Status::missing) {
        of.push_back(nullptr);
        continue;
      }
      if (!is_by_file && key.second.empty()) return false;
      Coverage& coverage = repeats[key];
      coverage.questions += std::exchange(coverage.last, question) == question ? 0 : 1;
      of.push_back(&coverage);
    }
    if (repeats.size() >= no_repeat) return false;
  }
  // What is called a seed is one even with gaps, but a number for each answer is none.
  const double least = answered * (is_seeded ? 0.25 : 0.9);
  auto covered = mapped(
      repeats, [](const auto& it) { return std::pair(it.first.second, it.second.questions); });
  std::ranges::stable_sort(covered, natural_less, [](const auto& it) { return it.first; });
  const auto counts = mapped(covered, [](const auto& it) { return it.second; });
  if (counts.size() < 2) return false;
  if (std::ranges::min(counts) < least) {
    // Where questions are repeated unequally on purpose, it is their last repeats that they lack.
    for (std::size_t at = 0; !is_by_file && at < covered.size(); ++at)
      repeats.at({0, covered[at].first}).number = static_cast<std::uint8_t>(at);
    const bool has_holes =
        counts.front() < answered || !std::ranges::is_sorted(counts, std::greater{}) ||
        skips_a_repeat(answers, [&](Index at) { return of[at] == nullptr ? 0 : of[at]->number; });
    return is_by_file || (std::ranges::min(counts) > 1 && has_holes);
  }
  // In natural order, so that the tenth keeps its place when they are exported by number.
  auto keys = mapped(repeats, [](const auto& it) { return it.first; });
  std::ranges::stable_sort(keys, [](const Key& a, const Key& b) {
    return a.first != b.first ? a.first < b.first : natural_less(a.second, b.second);
  });
  for (const Key& key : keys) repeats.at(key).number = answers.whole_repeats++;
  for (std::size_t at = 0; at < of.size(); ++at)
    answers.all[at].repeat = of[at] == nullptr ? no_repeat : of[at]->number;
  answers.are_seeds = is_seeded;
  answers.repeats_are_files =
      is_by_file || is_one_of(found.pieces.front().run->exported.repeats,
                              {repeat_kinds::files, repeat_kinds::seed_files});
  return true;
}

std::size_t tries_at(const Answers& answers, Index question) {
  return answers.count(question) +
         (answers.blank.empty() ? 0 : std::ranges::equal_range(answers.blank, question).size());
}

/// How many of the questions have each number of tries, but for 0.
std::map<std::size_t, std::size_t> tries_among(const Answers& answers,
                                               std::span<const Index> questions) {
  std::map<std::size_t, std::size_t> having;
  for (const Index question : questions) ++having[tries_at(answers, question)];
  having.erase(0);
  return having;
}

/// Each question was to have as many answers as any has, if the repeats' labels show that or
/// another run has that many throughout; and otherwise as many as most of them have.
void find_lost(std::span<Answers* const> runs, std::span<const Index> questions) {
  const auto tries = mapped(runs, [&](const Answers* run) { return tries_among(*run, questions); });
  std::set<std::size_t> throughout;
  for (const auto& having : tries) {
    if (having.size() == 1) throughout.insert(having.begin()->first);
  }
  for (std::size_t at = 0; at < runs.size(); ++at) {
    if (tries[at].size() < 2) continue;
    const std::size_t most = tries[at].rbegin()->first;
    const auto [usual, count] =
        *std::ranges::max_element(tries[at], {}, [](const auto& it) { return it.second; });
    std::size_t tried = 0;
    for (const auto& [number, having] : tries[at]) tried += having;
    const bool are_alike = runs[at]->repeats_are_alike || throughout.contains(most);
    const std::size_t planned = are_alike ? most : (2 * count > tried ? usual : 0);
    for (const Index question : questions) {
      if (const std::size_t own = tries_at(*runs[at], question); own > 0 && own < planned)
        runs[at]->lost.insert(runs[at]->lost.end(), planned - own, question);
    }
  }
}

}  // namespace

void infer_repeats(const FoundRun& found, Answers& answers) {
  answers.repeats_are_alike = number_whole_repeats(found, answers) ||
                              found.pieces.front().run->exported.repeats == repeat_kinds::alike;
}

void find_lost_repeats(Scores& scores) {
  // A question may be played any number of times.
  if (scores.is_of_games()) return;
  std::vector<Answers*> repeated;
  for (Run& run : scores.runs) {
    if (run.account.answers > run.account.questions)
      repeated.push_back(&std::get<Answers>(run.results));
  }
  if (repeated.empty()) return;
  for (const Benchmark& benchmark : scores.benchmarks) find_lost(repeated, benchmark.questions);
  if (scores.benchmarks.empty()) find_lost(repeated, all_questions(scores));
  for (Answers* run : repeated) std::ranges::sort(run->lost);
}

}  // namespace noisefloor
