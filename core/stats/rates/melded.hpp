// The melded interval for a paired difference of rates (Fay and Lumbard 2021, Statistics in
// Medicine 40). It excludes 0 exactly when McNemar's exact test rejects.
//
// With m disagreements in n questions, x of them B's, the difference is T·(2W − 1): T is the share
// of questions in dispute and W is B's share of those. For the lower limit W ~ Beta(x, m − x + 1),
// and T ~ Beta(m, n − m + 1) if B is significantly ahead, else Beta(m + 1, n − m). The limit is the
// α/2 quantile of the product.
#pragma once

#include "stats/rates/mcnemar.hpp"

namespace noisefloor {

double melded_lower_limit(PairedTable table, double alpha);

/// Whether the lower limit is above a bound that is not 0. It is far quicker than finding the
/// limit.
bool melded_exceeds(PairedTable table, double bound, double alpha);

inline Interval melded_interval(PairedTable table, double alpha) {
  return {melded_lower_limit(table, alpha), -melded_lower_limit(table.swapped(), alpha),
          IntervalMethod::melded};
}

}  // namespace noisefloor
