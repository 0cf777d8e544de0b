// A run, with every choice made.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "scores/recording.hpp"
#include "stats/numeric/moments.hpp"

namespace noisefloor {

/// The measure of one file that a run's answers come from.
struct Part {
  std::shared_ptr<const Recording> recording;
  const Measure* measure;
};

constexpr std::uint8_t no_repeat = 255;

struct Answer {
  Index row;  ///< in its part's measure; `none` if no row stands behind it
  std::uint16_t part;
  Status status;
  std::uint8_t repeat = no_repeat;  ///< the whole repeat that it is part of
};

/// A run's answers by question.
struct Answers {
  std::vector<Part> parts{};
  std::vector<Answer> all{};
  std::vector<double> scores{};  ///< beside `all`
  std::vector<Index> starts{};   ///< each question's first answer, and the end of the last

  std::uint8_t whole_repeats = 0;  ///< passes over the whole benchmark, if there are several
  bool are_seeds = false;          ///< those are said to be
  AnswerColumns extras{};          ///< beside `all`; classes are among those of the scores
  bool repeats_are_files = false;  ///< each whole repeat came as a file of its own
  /// A question stands in these, in ascending order, once for each of its answers that is blank,
  /// and for each that it lacks of as many as the others have.
  std::vector<Index> blank{};
  std::vector<Index> lost{};
  bool repeats_are_alike = false;  ///< their labels show that every question was to have them all
  std::vector<Index> excused{};    ///< questions that are not missing, though they have no answer
  /// People's verdicts (A) and the judge's (B) on another set of answers, in place of labels on
  /// these.
  std::optional<PairedTable> other_labels{};

  [[nodiscard]] Index count(Index question) const {
    return starts.empty() ? 0 : starts[question + 1] - starts[question];
  }
  [[nodiscard]] bool has(Index question) const { return count(question) > 0; }
  /// Whether it has so many answers, or one that stands in for all of those that it lacks.
  [[nodiscard]] bool has(Index question, Index fewest) const {
    const Index own = count(question);
    return own >= fewest || (own > 0 && all[starts[question]].status == Status::missing);
  }
  [[nodiscard]] std::span<const Answer> to(Index question) const { return share(all, question); }
  [[nodiscard]] std::span<const double> values(Index question) const {
    return share(scores, question);
  }
  [[nodiscard]] double score_of(const Answer& answer) const { return scores[&answer - all.data()]; }
  [[nodiscard]] std::size_t passes() const;
  [[nodiscard]] std::size_t errored() const;
  [[nodiscard]] std::size_t passes_on_retry() const;
  /// Of one question's scores, in whatever order its rows stand.
  [[nodiscard]] Moments moments(Index question) const;

  [[nodiscard]] const Recording& recording_of(const Answer& answer) const {
    return *parts[answer.part].recording;
  }
  [[nodiscard]] RowDetail detail_of(const Answer& answer) const {
    return parts[answer.part].measure->detail(answer.row);
  }
  /// The file and line that an answer came from. The line is 0 if there is none.
  [[nodiscard]] std::string_view file_of(const Answer& answer) const;
  [[nodiscard]] std::uint32_t line_of(const Answer& answer) const;

  /// The question of each answer that should be there and has no score, in ascending order.
  [[nodiscard]] std::vector<Index> unscored() const;
  /// With that score for each of the `unscored` answers.
  [[nodiscard]] Answers with_unscored_as(double score) const;
  /// As if the answers that errored had never been asked for.
  [[nodiscard]] Answers without_errors() const;
  /// As if no test had been tried again, so that those which passed on a retry have failed.
  [[nodiscard]] Answers on_first_tries() const;
  /// Of tries that went on only after a failure: each question's best, which bears the cost of them
  /// all, or else its first.
  [[nodiscard]] Answers with_one_try(bool is_best) const;

  /// Those that have a value in the column.
  [[nodiscard]] Answers having(AnswerColumn kind) const;

  /// Of some questions alone, which are in ascending order. The others are excused.
  [[nodiscard]] Answers only(std::span<const Index> questions) const;
  /// Of some questions alone, which are numbered anew from 0.
  [[nodiscard]] Answers renumbered(std::span<const Index> questions) const;

 private:
  template <typename Value>
  [[nodiscard]] std::span<const Value> share(const std::vector<Value>& column,
                                             Index question) const {
    return std::span(column).subspan(starts.empty() ? 0 : starts[question], count(question));
  }
};

/// A list of passes whose total is unknown. It fails the questions that only other runs name.
struct PassList {
  Answers named;
};

/// How we know which questions a run attempted.
enum class Attempted : std::uint8_t {
  recorded,  ///< its file has the failures too
  listed,    ///< the user gave a list for this run
  assumed,   ///< a list of passes, taken to have run the whole benchmark
  unknown,   ///< a list of passes, and nothing gives the total
};

/// How the user wants answers with no score to count.
enum class Missing : std::uint8_t { skip, fail };

/// What was read, for the user to check.
struct Account {
  std::string format;
  std::vector<std::string> files;
  std::string metric;  ///< empty where the format has only one
  Attempted attempted = Attempted::recorded;
  std::size_t questions = 0;
  std::size_t answers = 0;
  std::size_t errored = 0;    ///< answers
  std::size_t timed_out = 0;  ///< answers
  std::size_t left_out = 0;   ///< answers with no score
  std::size_t missing = 0;    ///< questions
  std::optional<double> stated_score;
  ColumnUse columns{};
  std::string reading{};  ///< the score, its direction and what a row is; empty if those are plain
  bool complete = true;
  Notes notes;

  /// The note by which the run admits that it lacks something, or null.
  [[nodiscard]] const Note* why_cut() const {
    return find_note(notes, {"incomplete_run", "tasks_missing", "files_skipped", "stopped_early"});
  }
  [[nodiscard]] bool names_only_passes() const { return attempted >= Attempted::assumed; }
};

/// Makes one visitor of a function for each kind of run.
template <typename... Cases>
struct ByKind : Cases... {
  using Cases::operator()...;
};

struct Run {
  std::string name;
  Account account{};
  std::variant<Answers, PassList, Count, Totals> results{};
  std::string numbered_name{};  ///< by which it is also known, if it has a namesake
  double rounding = 0;  ///< the most by which being stored as narrow floats can have moved its mean
  std::vector<Facet> levels{};  ///< if it is a setting of several factors

  template <typename Kind>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Kind>(results);
  }
  /// Whether nothing is known of its questions, one by one.
  [[nodiscard]] bool is_total() const { return is<Count>() || is<Totals>(); }
  /// Of a total on one benchmark.
  [[nodiscard]] PublishedTotal published() const {
    return is<Count>() ? published_total_of(std::get<Count>(results))
                       : std::get<Totals>(results).figures.front();
  }
  /// Its name, or `otherwise` for a count that is named only by its figures.
  [[nodiscard]] std::string called(std::string_view otherwise) const;

  /// A bare count has none.
  [[nodiscard]] const Answers& answers() const;
};

}  // namespace noisefloor
