// A paragraph on the methods that a result used, with their sources, to paste into a paper.
#pragma once

#include <set>

#include "analysis/infer/test.hpp"
#include "report/view.hpp"

namespace noisefloor {

struct MethodsUsed {
  double alpha = 0.05;
  std::string scope{};  ///< as results name it
  std::set<IntervalMethod> intervals{};
  std::set<Test> tests{};
  std::vector<std::string> sentences{};  ///< on whatever else was done
};

/// What a result's JSON may show to have been done, by the name of a field that is then not empty.
struct FurtherMethod {
  const char* field;
  const char* sentence;
};

std::span<const FurtherMethod> further_methods();

Section methods_section(const MethodsUsed& used);

}  // namespace noisefloor
