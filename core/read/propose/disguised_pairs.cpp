// A target or a prediction may be named as a score is. A guardrail's "result" is "PASS", a detector
// gives a "score" from 0 to 1, and a review has the "rating" that a model was to guess. Only the
// other half of the pair, on the same scale, shows that the column may be no result.
#include <algorithm>

#include "read/propose/candidates.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// A model's guesses may cover only part of the scale, but no less than this share.
constexpr double least_shared_range = 0.4;

bool are_on_one_scale(const ColumnProfile& a, const ColumnProfile& b) {
  if (a.verdicts > 0 || b.verdicts > 0 || !a.is_scored() || !b.is_scored()) {
    const auto classes = mapped(b.levels, class_key);
    const auto shared = std::ranges::count_if(a.levels, [&](const std::string& level) {
      return std::ranges::contains(classes, class_key(level));
    });
    return shared > 0 && shared >= std::min<std::ptrdiff_t>(2, std::ssize(a.levels));
  }
  const double shared = std::min(a.most, b.most) - std::max(a.least, b.least);
  return a.is_rate() == b.is_rate() && a.is_pass_fail() == b.is_pass_fail() && !a.is_index &&
         !b.is_index &&
         shared >= least_shared_range * (std::max(a.most, b.most) - std::min(a.least, b.least));
}

class DisguisedPairs {
 public:
  DisguisedPairs(const TableColumns& columns, std::span<const Candidate> others)
      : columns_(columns), others_(others) {}

  std::vector<Candidate> find() {
    for (const std::size_t half : columns_.free()) {
      const ColumnProfile& values = columns_.values[half];
      if (!columns_.is_own(half) || (!values.varies() && values.levels.size() < 2) ||
          is_paired(half))
        continue;
      for (const Candidate& other : others_) {
        const std::size_t score = other.columns.front();
        if (other.columns.size() > 1 || other.standing > Standing::hinted || score == half ||
            !are_on_one_scale(columns_.values[score], values))
          continue;
        if (may_be_its_target(half, score)) add(half, score);
        if (may_be_its_prediction(half, score)) add(score, half);
      }
      if (names_a_target(half) && values.is_pass_fail()) add_probabilities(half);
    }
    return found_;
  }

 private:
  /// Whether it has its other half under a usual name. That of a reply in words need not be found.
  [[nodiscard]] bool is_paired(std::size_t column) const {
    return std::ranges::any_of(others_, [&](const Candidate& it) {
      return it.kind == Candidate::Kind::match && it.standing <= Standing::hinted &&
             std::ranges::contains(it.columns, column) &&
             std::ranges::none_of(it.columns, [&](std::size_t half) { return is_single(half); });
    });
  }

  [[nodiscard]] bool is_single(std::size_t column) const {
    return std::ranges::any_of(others_, [&](const Candidate& it) {
      return it.columns == ColumnIndexes{column} && it.standing <= Standing::likely;
    });
  }

  [[nodiscard]] bool names_a_target(std::size_t column) const {
    return fit(columns_.plain[column], Role::target) == Fit::strong ||
           has_word(columns_.plain[column], vocabulary::expectations);
  }

  /// Beside a target of 0 and 1, with no other answer, a "score" or a judge's verdict may be the
  /// prediction.
  [[nodiscard]] bool may_be_a_lone_prediction(std::size_t target, std::size_t score) const {
    const std::string& name = columns_.plain[score];
    const auto is_other_answer = [&](std::size_t it) {
      return it != target && it != score && columns_.meanings[it] == Meaning::answer &&
             are_on_one_scale(columns_.values[it], columns_.values[target]);
    };
    return columns_.values[score].is_pass_fail() && columns_.values[target].is_pass_fail() &&
           ((name == "score" && columns_.fitting(Role::answer_text).empty()) ||
            has_word(name, vocabulary::judges)) &&
           columns_.free_where(is_other_answer).empty();
  }

  /// "passed" judges the answer whatever stands beside it, except "expected_pass".
  [[nodiscard]] bool may_be_its_target(std::size_t target, std::size_t score) const {
    const std::string& name = columns_.plain[score];
    if (names_a_target(score)) return false;
    if (!names_a_target(target))
      return fit(columns_.plain[target], Role::target) == Fit::weak &&
             (fit(name, Role::score) == Fit::weak || may_be_a_lone_prediction(target, score));
    // A "gold_recall" is itself a metric.
    if (has_word(columns_.plain[target], vocabulary::higher_metrics) &&
        !columns_.values[target].is_whole && !columns_.plain[target].ends_with("_" + name))
      return false;
    const auto is_shared = [&](std::string_view word) {
      return !vocabulary::qualifiers.has(word) && name.contains(word);
    };
    const bool is_general =
        vocabulary::general_metrics.has(name) || fit(name, Role::score) == Fit::weak;
    const bool is_bare_verdict = name == "score" && columns_.values[score].is_pass_fail();
    return (is_general && !is_bare_verdict) || may_be_a_lone_prediction(target, score) ||
           (has_word(columns_.plain[target], vocabulary::expectations) &&
            std::ranges::any_of(words_of(columns_.plain[target]), is_shared));
  }

  /// Of the names for a pass, only "correct" may as well head the right answers.
  [[nodiscard]] bool may_be_its_prediction(std::size_t prediction, std::size_t score) const {
    const std::string& name = columns_.plain[score];
    const std::string& own = columns_.plain[prediction];
    // A judge is tried on an "answer" of which it is known whether it is right.
    const bool is_of_judge = has_word(own, vocabulary::judges);
    const auto is_its_target = [&](std::size_t it) {
      const Fit as_target = fit(columns_.plain[it], Role::target);
      return it != score && it != prediction &&
             (is_of_judge ? as_target == Fit::strong : as_target != Fit::no);
    };
    const bool is_prediction =
        has_word(own, vocabulary::sure_predictions) ||
        (own.starts_with("model_") && has_word(own.substr(own.find('_')), vocabulary::predictions));
    const bool may_be_key = name == "correct" || (name == "is_correct" && is_of_judge);
    return is_prediction && columns_.free_where(is_its_target).empty() &&
           (columns_.values[score].is_pass_fail() ? may_be_key
                                                  : vocabulary::general_metrics.has(name));
  }

  void add(std::size_t target, std::size_t prediction) {
    const auto is_whole = [&](std::size_t it) { return columns_.values[it].is_whole; };
    if (is_whole(target) && is_whole(prediction)) add(target, prediction, Matching::equal);
    if (columns_.values[target].is_scored() && !columns_.values[target].is_pass_fail())
      add(target, prediction, Matching::absolute_error);
  }

  void add(std::size_t target, std::size_t prediction, Matching matching) {
    const ColumnIndexes pair{target, prediction};
    const auto is_it = [&](const Candidate& it) {
      return it.columns == pair && it.matching == matching;
    };
    if (std::ranges::none_of(found_, is_it))
      found_.push_back({Candidate::Kind::match, pair, Standing::named, {}, true, matching});
  }

  /// Beside a reply, a fraction is likelier a judge's grade of it.
  void add_probabilities(std::size_t target) {
    const auto holds_probabilities = [&](std::size_t it) {
      return columns_.values[it].is_rate() && !columns_.values[it].is_whole &&
             (has_word(columns_.plain[it], vocabulary::probabilities) ||
              has_word(columns_.plain[it], vocabulary::sure_predictions));
    };
    if (!std::ranges::all_of(columns_.fitting(Role::answer_text), holds_probabilities)) return;
    for (const std::size_t column : columns_.free_where(holds_probabilities))
      add(target, column, Matching::rounded);
  }

  const TableColumns& columns_;
  std::span<const Candidate> others_;
  std::vector<Candidate> found_;
};

}  // namespace

void put_disguised_pairs_first(const TableColumns& columns, std::vector<Candidate>& all) {
  std::vector<Candidate> doubted;
  // A plain verdict stays in front of a probability, which is then likelier a confidence.
  const bool has_verdict = !all.empty() && all.front().kind == Candidate::Kind::column &&
                           vocabulary::verdicts.has(columns.plain[all.front().columns.front()]);
  for (const Candidate& pair : DisguisedPairs(columns, all).find()) {
    if (has_verdict && pair.matching == Matching::rounded) continue;
    const auto is_half = [&](const Candidate& it) {
      return it.columns.size() == 1 && std::ranges::contains(pair.columns, it.columns.front());
    };
    // A verdict that gives the pair's scores shows that neither half is a score.
    const bool is_settled = std::ranges::any_of(all, [&](const Candidate& it) {
      return it.kind == Candidate::Kind::column && it.standing == Standing::named && !is_half(it) &&
             give_same_scores(columns.table, pair, it);
    });
    std::erase_if(all, [&](const Candidate& it) {
      return (it.columns == pair.columns && it.matching == pair.matching) ||
             (is_settled && is_half(it));
    });
    if (!is_settled) doubted.push_back(pair);
  }
  all.insert(all.begin(), doubted.begin(), doubted.end());
}

}  // namespace noisefloor
