// What is built in about SWE-bench: the shape of its ids, and each repository's number of tasks.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "base/text.hpp"

namespace noisefloor {

constexpr std::array<std::string_view, 12> swe_bench_repositories{"django__django",
                                                                  "sympy__sympy",
                                                                  "sphinx-doc__sphinx",
                                                                  "matplotlib__matplotlib",
                                                                  "scikit-learn__scikit-learn",
                                                                  "astropy__astropy",
                                                                  "pydata__xarray",
                                                                  "pytest-dev__pytest",
                                                                  "pylint-dev__pylint",
                                                                  "psf__requests",
                                                                  "mwaskom__seaborn",
                                                                  "pallets__flask"};

struct KnownBenchmark {
  std::string_view id;
  std::string_view name;
  std::size_t total;
  std::array<std::size_t, swe_bench_repositories.size()> sizes;
};

constexpr std::array<KnownBenchmark, 2> known_benchmarks{{
    {"swe-bench-verified",
     "SWE-bench Verified",
     500,
     {231, 75, 44, 34, 32, 22, 22, 19, 10, 8, 2, 1}},
    {"swe-bench-lite", "SWE-bench Lite", 300, {114, 77, 16, 23, 23, 6, 5, 17, 6, 6, 4, 3}},
}};

/// Refuses an id that is not among them.
const KnownBenchmark& benchmark_called(const std::string& id);

/// Of owner__repo-number, all before the last hyphen. Of any other id, nothing.
inline std::string_view repository_of(std::string_view id) {
  const std::size_t hyphen = id.rfind('-');
  if (hyphen == std::string_view::npos || !all_digits(id.substr(hyphen + 1))) return {};
  return id.substr(0, hyphen).contains("__") ? id.substr(0, hyphen) : std::string_view{};
}

}  // namespace noisefloor
