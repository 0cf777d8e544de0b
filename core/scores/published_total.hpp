#pragma once
// Published numbers, behind which there are no results by question.

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/note.hpp"
#include "stats/rates/wilson.hpp"

namespace noisefloor {

/// What the ± beside a total is.
enum class PlusMinus : std::uint8_t { unstated, se, interval, sd };

/// A split or a subset, whose score is averaged into its benchmark's.
struct TotalPart {
  std::string name;
  std::vector<double> values;  ///< one for each rerun
};

/// One mean for each rerun if every part has as many, and otherwise one in all.
std::vector<double> mean_of_parts(std::span<const TotalPart> parts);

/// A run's total on one benchmark.
struct PublishedTotal {
  std::string benchmark;       ///< empty where there is only one, and nothing names it
  std::vector<double> values;  ///< one for each rerun or seed; NaN if its harness got no score
  std::optional<double> questions{};
  std::optional<double> se{};
  double rounding = 0;       ///< half of the last digit that is written
  bool is_rate = false;      ///< known to be a fraction of 1
  double df = known_spread;  ///< of the standard error
  double padding = 0;        ///< that an interval adds to its square
  PlusMinus plus_minus = PlusMinus::unstated;
  double seeds = 0;    ///< if the standard error is of their mean
  double repeats = 1;  ///< answers to each question, as "avg@64" states

  bool is_graded = false;  ///< such as an F1, which is no count of passes whatever its digits

  // A file may hold more totals than are read. `choose_totals` goes by these.
  std::string metric{};  ///< as its harness names it
  std::string filter{};
  std::optional<bool> lower_is_better{};
  std::vector<std::string> groups{};       ///< the benchmarks that it is a part of
  bool is_overall = false;                 ///< the run's other totals are its categories
  std::shared_ptr<const Problem> doubt{};  ///< raised if it is read; its values then mean nothing

  // Two totals on one benchmark are of the same thing only if these agree. Each may be unknown.
  std::string judge{};
  std::string edition{};  ///< of the benchmark's questions
  std::vector<TotalPart> parts{};

  static constexpr double known_spread = 1e9;

  [[nodiscard]] bool has_reruns() const { return values.size() > 1; }
  /// The nearest number of passes, if nothing says more of its noise than its questions do.
  [[nodiscard]] std::optional<Count> count() const {
    if (!questions || !is_rate || se || has_reruns() || values.front() < 0) return std::nullopt;
    return Count{std::round(values.front() * *questions), *questions};
  }
  /// Whether so many passes would be written as it is.
  [[nodiscard]] bool is_whole() const {
    const auto nearest = count();
    return nearest && repeats == 1 && !is_graded &&
           std::abs(nearest->rate() - values.front()) <= rounding + 1e-9;
  }
};

inline PublishedTotal published_total_of(Count count) {
  return {.benchmark = "", .values = {count.rate()}, .questions = count.total, .is_rate = true};
}

struct Totals {
  std::vector<PublishedTotal> figures;
};

}  // namespace noisefloor
