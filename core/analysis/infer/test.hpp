// The tests of a gap: those that can decide a verdict, and those shown only as diagnostics.
#pragma once

#include <cstdint>

namespace noisefloor {

enum class Test : std::uint8_t {
  exact_mcnemar,
  exact_sign_flip,
  paired_t,
  cr2,
  reruns_t,
  zero_variance,
  fisher_exact,
  padded_paired_t,
  cr1,
  unpaired_t,
  sign,
  seeds_t,
  welch_t,
  normal,
  ratings_t,
  exact_dealt,
  banerjee,
  order_statistics,
  rogan_gladen,
};

}  // namespace noisefloor
