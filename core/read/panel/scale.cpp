// What the raters' cells mean: verdicts, classes or grades.
#include <algorithm>
#include <set>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/panel/steps.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_classes = 200;

std::set<std::string> keys_in(const std::string& list) {
  std::set<std::string> keys;
  for (const std::string_view word : split(list, ',')) {
    if (!trim(word).empty()) keys.insert(class_key(trim(word)));
  }
  return keys;
}

/// What some raters have written, each once.
struct Spellings {
  std::set<double> numbers{};
  std::set<std::string> words{};

  [[nodiscard]] bool are_verdicts() const {
    return std::ranges::all_of(numbers, [](double it) { return it == 0 || it == 1; });
  }
  [[nodiscard]] std::string text() const {
    if (numbers.empty()) return quote_some(std::vector(words.begin(), words.end()), 4);
    return formatted("{} to {}", rounded(*numbers.begin()), rounded(*numbers.rbegin()));
  }
};

class RatingCells {
 public:
  explicit RatingCells(const PanelOptions& options)
      : options_(options),
        unscored_(keys_in(options.columns.unscored)),
        passes_(keys_in(options.columns.pass_values)) {}

  [[nodiscard]] bool is_unscored(const std::string& cell) const {
    return !unscored_.empty() && unscored_.contains(class_key(cell));
  }
  /// None for a class's name.
  [[nodiscard]] std::optional<double> number_in(const std::string& cell,
                                                const Spellings& own) const {
    if (!passes_.empty() && passes_.contains(class_key(cell))) return 1;
    if (options_.scale == RatingScale::classes) return std::nullopt;
    const auto number = parse_cell(cell);
    if (!passes_.empty() && number != 1) return 0;
    if (number && options_.pass_at && !own.are_verdicts())
      return *number >= *options_.pass_at ? 1 : 0;
    return number;
  }
  [[nodiscard]] Spellings spellings_of(const FoundRater& rater, const Spellings& raw = {}) const {
    Spellings found;
    for (const auto& [answer, cell] : rater.cells) {
      if (is_unscored(cell)) continue;
      if (const auto number = number_in(cell, raw)) {
        found.numbers.insert(*number);
      } else {
        found.words.insert(class_key(cell));
      }
    }
    return found;
  }

 private:
  const PanelOptions& options_;
  std::set<std::string> unscored_;
  std::set<std::string> passes_;
};

struct SpeltRater {
  const FoundRater* rater;
  const RaterFile* file;
  Spellings raw;
  Spellings spellings;
};

/// The top of the usual scale that holds all of them.
double usual_top(const Spellings& spellings) {
  for (const double top : {1, 10, 100}) {
    if (*spellings.numbers.rbegin() <= top) return top;
  }
  return std::numeric_limits<double>::infinity();
}

void require_scale_of_people(const SpeltRater& judge, const Spellings& people, RatingScale scale) {
  const Spellings& own = judge.spellings;
  const auto is_known = [&](const std::string& word) { return people.words.contains(word); };
  const bool is_empty = own.words.empty() && own.numbers.empty();
  if (is_empty ||
      (scale == RatingScale::classes
           ? std::ranges::any_of(own.words, is_known)
           : usual_top(own) == usual_top(people) && (own.are_verdicts() || !people.are_verdicts())))
    return;
  refuse(
      {.code = "labels_scale",
       .message = formatted("{} gives {}, and people give {}. Put both on one scale, or say what "
                            "counts as a pass.",
                            quote(judge.rater->name), own.text(), people.text()),
       .file = judge.file->name,
       .options = {{scale == RatingScale::classes ? "pass_values" : "pass_at"}}});
}

/// Grades out of 5 and out of 10 overlap, so only how high they go tells them apart.
void require_one_length_of_scale(const SpeltRater& judge, const Spellings& people) {
  constexpr double short_top = 5;
  constexpr double plainly_longer = 8;
  if (judge.spellings.numbers.empty() || people.numbers.empty()) return;
  const auto [lower, higher] =
      std::minmax(*judge.spellings.numbers.rbegin(), *people.numbers.rbegin());
  if (lower > short_top || higher < plainly_longer) return;
  refuse({.code = "labels_scale",
          .message = formatted("{} gives {}, and people give {}. If those are different scales, "
                               "put both on one.",
                               quote(judge.rater->name), judge.spellings.text(), people.text()),
          .file = judge.file->name,
          .choices = {{"scale", "grades", "They are on one scale"}}});
}

/// Beside passes and failures, one value such as −1 or 99 often stands for no rating.
void require_no_stand_in(const Spellings& all, const PanelOptions& options) {
  constexpr double highest_usual_grade = 5;
  if (!all.words.empty() || all.numbers.size() != 3 || !all.numbers.contains(0) ||
      !all.numbers.contains(1))
    return;
  const double odd = *all.numbers.begin() < 0 ? *all.numbers.begin() : *all.numbers.rbegin();
  if (odd >= 0 && odd <= highest_usual_grade) return;
  const std::string unscored =
      options.columns.unscored.empty() ? "" : options.columns.unscored + ",";
  refuse({.code = "choose_unscored",
          .message = formatted("Beside 0 and 1, some ratings are {}. What are those?", exact(odd)),
          .choices = {{"unscored", unscored + exact(odd), "No rating: leave them out"},
                      {"scale", "grades", "A grade like the others"},
                      {"scale", "classes", "A class of its own"}}});
}

RatingScale scale_of(const Spellings& all, const PanelOptions& options) {
  if (all.words.size() > most_classes) refuse({"too_large", over_limit(most_classes, "classes")});
  if (all.words.empty())
    return all.are_verdicts() && options.scale != RatingScale::grades ? RatingScale::verdicts
                                                                      : RatingScale::grades;
  if (all.numbers.empty() && options.scale != RatingScale::grades) return RatingScale::classes;
  const std::vector words(all.words.begin(), all.words.end());
  const std::string unscored =
      options.columns.unscored.empty() ? "" : options.columns.unscored + ",";
  refuse({.code = "choose_unscored",
          .message =
              formatted("Beside {}, some ratings are {}. What are those?",
                        all.are_verdicts() ? "passes and failures" : "numbers", quote_some(words)),
          .choices = {{"scale", "classes", "Classes of their own"},
                      {"unscored", unscored + join(words, ","), "No rating: leave them out"}}});
}

}  // namespace

void add_raters(std::span<const RaterFile> files, const PanelOptions& options, Panel& panel) {
  const RatingCells cells(options);
  std::vector<SpeltRater> raters;
  Spellings all;
  Spellings of_people;
  for (const RaterFile& file : files) {
    for (const FoundRater& rater : file.raters) {
      const Spellings raw = cells.spellings_of(rater);
      const Spellings& own =
          raters.emplace_back(&rater, &file, raw, cells.spellings_of(rater, raw)).spellings;
      for (Spellings* sum : {&all, rater.side == RaterSide::person ? &of_people : &all}) {
        sum->numbers.insert(own.numbers.begin(), own.numbers.end());
        sum->words.insert(own.words.begin(), own.words.end());
      }
    }
  }
  if (of_people.numbers.empty() && of_people.words.empty())
    refuse({"no_labels", "People have labelled none of the answers.", files.back().name});
  if (!options.columns.pass_values.empty() && !all.numbers.contains(1))
    refuse_option("pass_values", formatted("No rating is {}.", quote(options.columns.pass_values)));
  if (options.pass_at && std::ranges::all_of(raters, &Spellings::are_verdicts, &SpeltRater::raw))
    refuse_option("pass_at", "The ratings are passes and failures already.",
                  "option_does_not_apply");
  if (!options.scale) require_no_stand_in(all, options);
  panel.scale = scale_of(all, options);
  panel.classes.assign(all.words.begin(), all.words.end());
  for (const SpeltRater& spelt : raters) {
    const auto& [found, file, raw, spellings] = spelt;
    if (found->side == RaterSide::judge) {
      require_scale_of_people(spelt, of_people, panel.scale);
      if (!options.scale) require_one_length_of_scale(spelt, of_people);
    }
    std::vector<Rater>& side = found->side == RaterSide::judge ? panel.judges : panel.people;
    const auto known = std::ranges::find(side, found->name, &Rater::name);
    Rater& rater =
        known != side.end()
            ? *known
            : side.emplace_back(found->name, std::vector(panel.answers.size(), std::nan("")));
    for (const auto& [own, cell] : found->cells) {
      if (cells.is_unscored(cell)) continue;
      const double rating = cells.number_in(cell, raw).value_or(static_cast<double>(
          std::ranges::lower_bound(panel.classes, class_key(cell)) - panel.classes.begin()));
      const RatedAnswer& answer = file->answers[own];
      const double earlier = std::exchange(rater.ratings[answer.place], rating);
      if (std::isnan(earlier) || earlier == rating) continue;
      refuse({.code = "duplicate_answer",
              .message = formatted("{} has two different ratings of {}. If they are of different "
                                   "answers, name the columns that tell those apart; if of "
                                   "different raters, the one that names them.",
                                   quote(found->name), quote(panel.answers[answer.place])),
              .file = file->name,
              .line = answer.line,
              .options = {{"question_col"}, {"rater_col"}}});
    }
  }
}

}  // namespace noisefloor
