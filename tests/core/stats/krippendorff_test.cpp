// The example is that of Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: four
// observers and twelve units, with seven values missing.
#include "stats/agreement/krippendorff.hpp"

#include "support.hpp"

namespace noisefloor::testing {
namespace {

using UnitRatings = std::vector<std::vector<double>>;

TEST_CASE("Krippendorff's α matches his example with missing values") {
  const UnitRatings units{{1, 1, 1},    {2, 2, 3, 2}, {3, 3, 3, 3}, {3, 3, 3, 3},
                          {2, 2, 2, 2}, {1, 2, 3, 4}, {4, 4, 4, 4}, {1, 1, 2, 1},
                          {2, 2, 2, 2}, {5, 5, 5},    {1, 1},       {3}};
  CHECK_THAT(krippendorff_alpha(units, false).value(), near(.743, 5e-4));
  CHECK_THAT(krippendorff_alpha(units, true).value(), near(.849, 5e-4));
}

TEST_CASE("Krippendorff's α needs paired ratings that vary") {
  CHECK_FALSE(krippendorff_alpha(UnitRatings{{1}, {2}}, false));
  CHECK_FALSE(krippendorff_alpha(UnitRatings{{.1, .1, .1}, {.1, .1}, {2}}, true));
  CHECK(krippendorff_alpha(UnitRatings{{1, 1}, {2, 2}}, false) == 1);
}

}  // namespace
}  // namespace noisefloor::testing
