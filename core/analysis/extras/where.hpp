// Where a score or a gap differs. Each slice is tested against the rest and not against zero, which
// the largest slice of an even loss would fail first.
//
// The test is Welch's t with each side padded by R², R being the scores' range. Where the scope has
// clusters or seeds, CR2 or the seeds' own contrasts must agree. Holm's correction is over every
// slice of every column.
#pragma once

#include "analysis/infer/inference.hpp"

namespace noisefloor {

struct SliceContrast {
  const Tag* tag;
  double questions;
  double value;  ///< the slice's gap or, of one run, its score
  double rest;
  double p;
  double p_holm = 1;
  bool is_worse = false;     ///< than the rest
  bool is_real = false;      ///< it stands out, and not just as its rest holds another that does
  bool is_off_zero = false;  ///< its own value is surely not 0
};

struct Where {
  std::vector<SliceContrast> slices{};  ///< from the surest loss to the surest gain
  std::vector<std::string> columns{};   ///< that they come from
};

struct WhereOptions {
  Scope scope;
  double alpha;
  std::size_t min_slice;
};

/// Of one run's scores, or of two runs' differences, which are the `values` of the `sample`'s
/// questions. It is empty unless the estimand is a mean.
Where where_of(const Estimand& estimand, std::span<const Run* const> runs, const Influences& sample,
               std::span<const double> values, const WhereOptions& options);

}  // namespace noisefloor
