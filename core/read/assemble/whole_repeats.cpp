// Which answers belong to one pass over the whole benchmark, such as a seed or an epoch.
#include <algorithm>
#include <map>

#include "read/assemble/steps.hpp"

namespace noisefloor {

void number_whole_repeats(const FoundRun& found, Answers& answers) {
  const auto has_seeds = [](const Piece& piece) { return piece.recording->has_seeds; };
  const bool is_seeded = std::ranges::any_of(found.pieces, has_seeds);
  const bool is_by_file = found.pieces.back().repeat > 0;
  // By the file's place among the repeats, and the label that it gives the answer.
  using Key = std::pair<std::size_t, std::string_view>;
  const auto key_of = [&](const Answer& answer) {
    const Recording& recording = answers.recording_of(answer);
    const bool has_label = is_seeded || !is_by_file;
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
      if (!is_by_file && key.second.empty()) return;
      Coverage& coverage = repeats[key];
      coverage.questions += std::exchange(coverage.last, question) == question ? 0 : 1;
      of.push_back(&coverage);
    }
    if (repeats.size() >= no_repeat) return;
  }
  // What is called a seed is one even with gaps, but a number for each answer is none.
  const double least = answered * (is_seeded ? 0.25 : 0.9);
  if (repeats.size() < 2 ||
      std::ranges::any_of(repeats, [&](const auto& it) { return it.second.questions < least; }))
    return;
  for (auto& [key, coverage] : repeats) coverage.number = answers.whole_repeats++;
  for (std::size_t at = 0; at < of.size(); ++at)
    answers.all[at].repeat = of[at] == nullptr ? no_repeat : of[at]->number;
  answers.are_seeds = is_seeded;
}

}  // namespace noisefloor
