// Whether several files hold several raters of the same answers, or several runs' answers.
#include <algorithm>
#include <map>

#include "read/panel/steps.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

bool has_both_sides(const RaterFile& file) {
  return std::ranges::contains(file.raters, RaterSide::judge, &FoundRater::side) &&
         std::ranges::contains(file.raters, RaterSide::person, &FoundRater::side);
}

/// Whether the files label some of the same answers, and all of those alike.
bool have_the_same_labels(std::span<const RaterFile> files) {
  std::map<std::array<std::string_view, 4>, std::string> labels;
  bool is_shared = false;
  for (const RaterFile& file : files) {
    for (const FoundRater& rater : file.raters) {
      for (const auto& [at, cell] :
           rater.side == RaterSide::person ? rater.cells : decltype(rater.cells){}) {
        const RatedAnswer& answer = file.answers[at];
        const auto [known, is_new] = labels.try_emplace(
            {rater.name, answer.question, answer.run, answer.repeat}, class_key(cell));
        if (known->second != class_key(cell)) return false;
        is_shared |= !is_new;
      }
    }
  }
  return is_shared;
}

void make_a_run(RaterFile& file, const std::string& name) {
  for (RatedAnswer& answer : file.answers) {
    if (!file.has_runs) answer.run = name;
  }
  file.has_runs = true;
  for (FoundRater& rater : file.raters) rater.is_in_each_file = true;
}

/// What the labels call the file's run, or nothing.
std::string name_among_labels(const RaterFile& file, const RaterFile& labels) {
  if (file.raters.empty()) return "";
  const std::string& own = file.has_runs ? file.answers.front().run : file.raters.front().name;
  for (const std::string& name : {own, file.given_name, run_name_from_path(file.name)}) {
    if (!name.empty() && std::ranges::contains(labels.answers, name, &RatedAnswer::run))
      return name;
  }
  return "";
}

}  // namespace

void find_runs_among(std::span<RaterFile> files, bool has_labels_last) {
  const auto judged = files.first(files.size() - (has_labels_last ? 1 : 0));
  if (has_labels_last && files.back().has_runs) {
    const auto names =
        mapped(judged, [&](const RaterFile& it) { return name_among_labels(it, files.back()); });
    // Two files of one run are two judges of it.
    if (std::ranges::contains(names, "") || (names.size() > 1 && names.front() == names.back()))
      return;
    for (std::size_t at = 0; at < judged.size(); ++at) {
      if (judged[at].raters.front().name == names[at]) judged[at].raters.front().name = "score";
      make_a_run(judged[at], names[at]);
    }
  }
  if (has_labels_last || files.size() < 2 || !std::ranges::all_of(files, has_both_sides)) return;
  const bool are_same_answers = have_the_same_labels(files);
  for (RaterFile& file : files) {
    if (!are_same_answers) make_a_run(file, file.given_name.empty() ? file.name : file.given_name);
    for (FoundRater& rater : file.raters) rater.is_in_each_file |= rater.side == RaterSide::person;
  }
}

}  // namespace noisefloor
