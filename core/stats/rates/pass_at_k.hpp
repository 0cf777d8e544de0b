// Unbiased estimates, from c passes in K answers, of what k fresh answers would do:
//   pass@k = 1 − C(K − c, k)/C(K, k)   some answer passes   (Chen et al. 2021, arXiv:2107.03374)
//   pass^k = C(c, k)/C(K, k)           every answer passes  (Yao et al. 2024, arXiv:2406.12045)
#pragma once

#include "stats/rates/wilson.hpp"

namespace noisefloor {

inline double pass_all_k(Count answers, int k) {
  if (answers.passed < k) return 0;
  double chance = 1;
  for (int i = 0; i < k; ++i) chance *= (answers.passed - i) / (answers.total - i);
  return chance;
}

inline double pass_at_k(Count answers, int k) {
  return 1 - pass_all_k({answers.total - answers.passed, answers.total}, k);
}

}  // namespace noisefloor
