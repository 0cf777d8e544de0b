// Everything in a table that could be its result.
#pragma once

#include <cstdint>

#include "read/propose/columns.hpp"

namespace noisefloor {

/// A table of more columns than this is a board, among whose runs a few have names that happen to
/// mean something.
constexpr std::size_t most_metrics = 8;

/// Every pair is tried, so only so many columns of each kind are.
constexpr std::size_t most_paired_columns = 12;

/// Half of the last digit of a rate that is written with two decimals.
constexpr double half_last_digit = 0.00501;

/// How much speaks for a candidate, from the most down.
enum class Standing : std::uint8_t {
  named,     ///< by a name that we know, with values that fit it
  likely,    ///< it looks like a result, and so is a rival to one that is named
  hinted,    ///< a rival to any but a named pass or failure
  possible,  ///< numbers, of which nothing is known
  remote,    ///< offered last, and never a rival
};

struct Candidate {
  enum class Kind : std::uint8_t {
    column,
    words,  ///< a column of which some words mean a pass
    count,  ///< successes, then trials
    match,  ///< a target, then one prediction or one for each run
    runs,   ///< a column for each
  };

  Kind kind;
  ColumnIndexes columns;
  Standing standing;
  std::vector<std::string> pass_values{};
  bool needs_consent = false;  ///< even with no rival, as it may well be something else
  Matching matching = Matching::equal;

  [[nodiscard]] Choice choice(const Preview& table) const;
};

/// Of the free columns, best first. A table that names its runs in a column has none by column.
std::vector<Candidate> candidates_in(const TableColumns& columns, bool names_runs);

/// Pairs of a count and its total.
std::vector<Candidate> count_candidates(const TableColumns& columns);

/// Of the `singles`, columns that have no metric's name, or all the same one, may each be a run.
std::vector<Candidate> run_candidates(const TableColumns& columns,
                                      const std::vector<Candidate>& singles);

/// The ways to read a column of words, each with its own words for a pass.
std::vector<Candidate> word_candidates(const TableColumns& columns, std::size_t column);

/// For a table with no likelier result: each word of a column that has only a few, such as "sim"
/// and "não". Columns that have a candidate are left out.
std::vector<Candidate> few_word_candidates(const TableColumns& columns,
                                           std::span<const Candidate> others);

/// For a column of verdicts of which some have a remark, as "PASS: all tests ran" has.
std::optional<Candidate> remarked_verdicts(const TableColumns& columns, std::size_t column);

/// Whether it holds words such as "pass", which say more than "true" does.
bool holds_verdict_words(const ColumnProfile& values);

/// For a column that may hold exit statuses, of which 0 is the pass.
std::optional<Candidate> zero_passes(const TableColumns& columns, std::size_t column);

/// For a column that may say where the right document was ranked.
std::optional<Candidate> first_rank_passes(const TableColumns& columns, std::size_t column);

/// Under "correct", a 3 may be a grade, a count or the key to a multiple choice.
bool belies_its_name(const TableColumns& columns, std::size_t column);

/// Whether it may say something other than how good each answer is, whatever it is called.
bool may_be_no_result(const TableColumns& columns, std::size_t column);

/// Whether it only says how each call ended.
bool is_call_status(const TableColumns& columns, std::size_t column);

/// Pairs of a target and a prediction.
std::vector<Candidate> match_candidates(const TableColumns& columns);

/// Adds the pairs of a target and a prediction of which one passes for a score among `all`. Each
/// needs consent.
void put_disguised_pairs_first(const TableColumns& columns, std::vector<Candidate>& all);

/// Pairs of a target and a reply in which some rule often finds it. The rule may not be the
/// benchmark's own, so they are only offered, and are no rivals.
std::vector<Candidate> reply_candidates(const TableColumns& columns);

/// Whether the predictions are written as the targets are, so that comparing the texts scores them.
bool are_written_alike(const TableColumns& columns, std::size_t predictions, std::size_t targets);

/// Whether it holds the count or the share of passes so far, as a progress bar does.
bool is_running_total(const TableColumns& columns, std::size_t column);

/// Whether it gives all the first rows one score, as many others then may by chance.
bool gives_one_score(const Preview& table, const Candidate& candidate);

/// Whether two candidates give each of the first rows the same score, but for rounding.
bool give_same_scores(const Preview& table, const Candidate& a, const Candidate& b);

}  // namespace noisefloor
