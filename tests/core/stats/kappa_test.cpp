// κ is scikit-learn's. Its intervals are from the variance of Fleiss, Cohen and Everitt (1969,
// Psychological Bulletin 72) on the padded table, in NumPy.
#include "stats/agreement/kappa.hpp"

#include "rated_answers.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

Kappa kappa_of_counts(const RatingCounts& counts, bool are_grades = false) {
  std::vector<RatedPair> pairs;
  RatingLevels levels{{}, are_grades};
  for (std::size_t first = 0; first < counts.size(); ++first) {
    levels.values.push_back(static_cast<double>(first));
    for (std::size_t second = 0; second < counts.size(); ++second) {
      for (int copy = 0; copy < counts[first][second]; ++copy)
        pairs.push_back({static_cast<double>(first), static_cast<double>(second), 1,
                         static_cast<std::uint32_t>(pairs.size())});
    }
  }
  return kappa_of(pairs, pairs.size(), levels);
}

void check_kappa(const Kappa& kappa, double value, double low, double high) {
  CHECK_THAT(kappa.value.value(), near(value));
  CHECK_THAT(kappa_interval(kappa, .05).low, near(low));
  CHECK_THAT(kappa_interval(kappa, .05).high, near(high));
}

TEST_CASE("κ of classes is Cohen's, with an interval about the padded table's") {
  check_kappa(kappa_of_counts({{17, 3}, {4, 36}}), .740741, .502018, .881280);
  check_kappa(kappa_of_counts({{20, 4, 1}, {3, 15, 5}, {2, 2, 8}}), .561102, .368047, .715830);
}

TEST_CASE("κ of grades has quadratic weights") {
  check_kappa(kappa_of_counts({{20, 4, 1}, {3, 15, 5}, {2, 2, 8}}, true), .635002, .388484,
              .796229);
}

TEST_CASE("a perfect rater's κ is 1, and its interval still has a width") {
  check_kappa(kappa_of_counts({{10, 0}, {0, 30}}), 1, .725529, 1);
}

TEST_CASE("one constant rater has a κ of 0, and two that are alike have none") {
  CHECK(kappa_of_counts({{0, 5}, {0, 45}}).value == 0);
  CHECK_FALSE(kappa_of_counts({{0, 0}, {0, 50}}).value);
}

TEST_CASE("two κs on the same answers are tested by their paired influences") {
  // SciPy's t on 59 df, with each influence from a numerical derivative of the padded κ.
  const Kappa poor = kappa_of_counts({{12, 8}, {12, 28}});
  const Kappa good = kappa_of_counts({{17, 3}, {4, 36}});
  CHECK_THAT(p_of_equal_kappas(poor, good), near(.000604047, 1e-8));
  CHECK_THAT(p_of_equal_kappas(good, poor), near(.000604047, 1e-8));
  CHECK(p_of_equal_kappas(good, good) == 1);
}

}  // namespace
}  // namespace noisefloor::testing
