#include <algorithm>

#include "analysis/board/board.hpp"
#include "analysis/comparison_parts.hpp"
#include "stats/multiple/holm.hpp"
#include "stats/rates/fisher.hpp"

namespace noisefloor {
namespace {

std::unexpected<Note> disjoint() {
  return unavailable("no_shared_questions", "They have no question in common.");
}

bool has_signatures(const Answers& run) {
  return std::ranges::any_of(run.parts, [](const Part& part) {
    return std::ranges::any_of(part.measure->details, [](const RowDetail& detail) {
      return detail.content != none || detail.scorer != none || detail.settings != none;
    });
  });
}

class PairTester {
 public:
  explicit PairTester(const Board& board) : board_(board) {
    for (const Entry& entry : board.entries)
      is_signed_.push_back(has_signatures(entry.run->answers()));
  }

  // Not inlined, as an engine optimises a function only between calls.
  [[gnu::noinline]] Maybe<PairTest> test(std::size_t first, std::size_t second) {
    const Entry& a = board_.entries[first];
    const Entry& b = board_.entries[second];
    if (a.run->is<Count>() || b.run->is<Count>()) return of_totals(a.level, b.level);
    if (is_signed_[first] && is_signed_[second] && !board_.options.ignore_conflicts) {
      if (const auto conflict = conflict_of(a.run->answers(), b.run->answers()))
        return std::unexpected(*conflict);
    }
    if (board_.scope == Scope::questions && a.outcomes && b.outcomes) return of_bits(a, b);
    return of_scores(paired(first, second));
  }

 private:
  static Maybe<PairTest> of_totals(const RunEstimate& a, const RunEstimate& b) {
    if (!a.passed || !b.passed) {
      return unavailable("count_against_scores",
                         "A count cannot be compared with graded or repeated scores.");
    }
    return PairTest{.difference = difference_of(*a.mean, *b.mean),
                    .p = fisher_p({*a.passed, *a.questions}, {*b.passed, *b.questions}),
                    .test = Test::fisher_exact};
  }

  [[nodiscard, gnu::noinline]] std::optional<Note> conflict_of(const Answers& a,
                                                               const Answers& b) const {
    std::vector<Index> shared = board_.questions;
    std::erase_if(shared, [&](Index question) { return !a.has(question) || !b.has(question); });
    return conflict_note(*board_.estimand, check_signatures(a, b, shared), false);
  }

  Maybe<PairTest> of_bits(const Entry& first, const Entry& second) {
    const Outcomes& a = *first.outcomes;
    const Outcomes& b = *second.outcomes;
    // If both have every question, their totals give the rest of the table from one cell.
    const bool are_whole = first.lacks == 0 && second.lacks == 0;
    const auto shared = are_whole ? static_cast<std::uint32_t>(board_.questions.size())
                                  : count_shared(a.ran, b.ran);
    if (shared == 0) return disjoint();
    const std::uint32_t a_only = count_shared(a.passed, b.failed);
    const auto b_only =
        are_whole ? static_cast<std::uint32_t>(a_only + *second.level.passed - *first.level.passed)
                  : count_shared(a.failed, b.passed);
    const PairedTable table{0, static_cast<double>(a_only), static_cast<double>(b_only), 0};
    const auto [known, is_new] = p_of_table_.try_emplace(
        (std::uint64_t{std::min(a_only, b_only)} << 32U) | std::max(a_only, b_only));
    if (is_new) known->second = mcnemar_p(table);
    return PairTest{.difference = (table.b_only - table.a_only) / shared,
                    .p = known->second,
                    .questions = shared,
                    .test = Test::exact_mcnemar};
  }

  /// A run that has every question is averaged once, and not again for each of its pairs.
  [[gnu::noinline]] PairedSample paired(std::size_t first, std::size_t second) {
    const auto answers = [&](std::size_t place) -> const Answers& {
      return board_.entries[place].run->answers();
    };
    if (board_.entries[first].lacks + board_.entries[second].lacks > 0)
      return board_.estimand->pair(answers(first), answers(second), board_.questions);
    samples_.resize(board_.entries.size());
    for (const std::size_t place : {first, second}) {
      if (samples_[place].questions.empty())
        samples_[place] = board_.estimand->sample(answers(place), board_.questions);
    }
    return pair_up(samples_[first], samples_[second]);
  }

  [[nodiscard, gnu::noinline]] Maybe<PairTest> of_scores(const PairedSample& pair) const {
    if (pair.differences.empty()) return disjoint();
    const auto read = [&](Scope scope) {
      return read_gap(*board_.estimand, pair, scope, std::nullopt);
    };
    Maybe<Reading> reading = read(board_.scope);
    if (!reading && !board_.options.scope) reading = read(Scope::questions);
    if (!reading) return std::unexpected(reading.error());
    if (!reading->test) return std::unexpected(reading->interval.error());
    return PairTest{.difference = pair.gap(),
                    .p = reading->test->p,
                    .questions = static_cast<std::uint32_t>(pair.differences.size()),
                    .test = reading->test->test};
  }

  const Board& board_;
  std::vector<bool> is_signed_;
  std::vector<Sample> samples_;
  ankerl::unordered_dense::map<std::uint64_t, double> p_of_table_;
};

[[gnu::noinline]] void leave_untested(Board& board, std::size_t a, std::size_t b, const Note& why) {
  board.untested.push_back({a, b, why});
}

/// Tests a run against each that comes before it.
[[gnu::noinline]] void test_run(Board& board, PairTester& tester, std::size_t b,
                                std::vector<double>& p_values) {
  for (std::size_t a = 0; a < b; ++a) {
    const Maybe<PairTest> tested = tester.test(a, b);
    board.pairs.push_back(tested.value_or(PairTest{}));
    if (tested) {
      p_values.push_back(tested->p);
    } else {
      leave_untested(board, a, b, tested.error());
    }
  }
}

[[gnu::noinline]] void take_adjusted(Board& board, std::span<const double> adjusted) {
  auto next = adjusted.begin();
  for (PairTest& pair : board.pairs) {
    if (!pair.test) continue;
    pair.p_holm = *next++;
    board.significant_raw += pair.p <= board.options.alpha ? 1 : 0;
    board.significant_pairs += pair.p_holm <= board.options.alpha ? 1 : 0;
  }
}

}  // namespace

void test_pairs(Board& board) {
  PairTester tester(board);
  std::vector<double> p_values;
  board.pairs.reserve(board.entries.size() * (board.entries.size() - 1) / 2);
  p_values.reserve(board.pairs.capacity());
  for (std::size_t b = 1; b < board.entries.size(); ++b) test_run(board, tester, b, p_values);
  take_adjusted(board, holm_adjust(p_values));
}

}  // namespace noisefloor
