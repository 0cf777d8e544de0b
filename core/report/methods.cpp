#include "report/methods.hpp"

#include <version.hpp>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

const char* method_words(IntervalMethod method) {
  switch (method) {
    case IntervalMethod::wilson:
      return "Wilson's score method (Wilson 1927)";
    case IntervalMethod::melded:
      return "the melded method for paired rates (Fay and Lumbard 2021)";
    case IntervalMethod::newcombe:
      return "Newcombe's hybrid score method (Newcombe 1998)";
    case IntervalMethod::t:
      return "Student's t";
    case IntervalMethod::padded_t:
      return "Student's t, with the sum of squares padded for outcomes too rare to have been seen";
    case IntervalMethod::normal:
      return "the normal approximation";
    case IntervalMethod::bootstrap:
      return "the percentile bootstrap (Efron and Tibshirani 1993)";
    case IntervalMethod::cr2:
      return "CR2 cluster-robust errors with Satterthwaite's degrees of freedom (Bell and "
             "McCaffrey 2002)";
    case IntervalMethod::korn_graubard:
      return "Korn and Graubard's method for a clustered rate (1998)";
    case IntervalMethod::zero_variance:
      return "a bound on the share of questions that could differ unseen";
    case IntervalMethod::sequence:
      return "a confidence sequence, which holds whenever one stops (Robbins 1970; Waudby-Smith "
             "and Ramdas 2024)";
    case IntervalMethod::unseen_failures:
      return "an interval widened for failures too rare to have been seen";
    case IntervalMethod::seeds_t:
      return "Student's t, with seeds and questions as crossed random effects";
    case IntervalMethod::sandwich:
      return "sandwich errors of Bradley–Terry ratings (Bradley and Terry 1952)";
    case IntervalMethod::bayesian_bootstrap:
      return "the Bayesian bootstrap (Rubin 1981), with a prior weight on each end of the scale";
    case IntervalMethod::order_statistics:
      return "order statistics (Woodruff 1952)";
    case IntervalMethod::rogan_gladen:
      return "inverting a test of the rate as corrected for the judge's errors (Rogan and Gladen "
             "1978)";
    case IntervalMethod::beta_binomial:
      return "the beta-binomial with Jeffreys' prior";
  }
  return "";
}

std::string test_words(Test test) {
  switch (test) {
    case Test::exact_mcnemar:
      return "McNemar's exact test (McNemar 1947)";
    case Test::exact_sign_flip:
      return "the exact sign-flip test (Fisher 1935a)";
    case Test::exact_dealt:
      return "the exact conditional test that deals each question's passes between the runs (Birch "
             "1964)";
    case Test::fisher_exact:
      return "Fisher's exact test (Fisher 1935b)";
    case Test::cr2:
      return "a t test with CR2 cluster-robust errors (Bell and McCaffrey 2002)";
    case Test::banerjee:
      return "Banerjee's test over seeds (Banerjee 1961)";
    case Test::welch_t:
      return "Welch's t test (Welch 1947)";
    default:
      return formatted("the {} test", name_of(test));
  }
}

const char* sampling_words(std::string_view scope) {
  if (scope == "clusters") return "Clusters of questions were treated as a random sample.";
  if (scope == "reruns") return "The questions were treated as fixed, and the answers as random.";
  if (scope == "seeds") return "Differences between seeds were allowed for.";
  return "The questions were treated as a random sample, with any repeated answers averaged within "
         "each.";
}

constexpr FurtherMethod further[] = {
    {"pair_count", "The p-values of all pairs were adjusted by Holm's method (Holm 1979)."},
    {"against", "The p-values of the gaps were adjusted by Holm's method (Holm 1979)."},
    {"metrics",
     "Each metric was analysed alone, and any p-values were adjusted over them by Holm's method "
     "(Holm 1979)."},
    {"where",
     "Each slice was tested against the other questions by Welch's t with padded variances, "
     "adjusted over all slices by Holm's method (Holm 1979)."},
    {"progress",
     "A record counted as real if it beat the last real one at α divided by the number of later "
     "runs."},
    {"judge",
     "The judge's scores were corrected by people's labels on some of the answers (Angelopoulos et "
     "al. 2023)."},
    {"judges", "Agreement with people was measured by Cohen's κ (Cohen 1960)."},
    {"whole",
     "The whole benchmark's score is a regression estimate from a random part, on each question's "
     "mean in earlier runs (Cochran 1977)."},
};

}  // namespace

std::span<const FurtherMethod> further_methods() { return further; }

Section methods_section(const MethodsUsed& used) {
  std::vector<std::string> sentences{"Results were analysed with Noisefloor " NOISEFLOOR_VERSION
                                     "."};
  if (!used.scope.empty()) sentences.emplace_back(sampling_words(used.scope));
  if (!used.intervals.empty())
    sentences.push_back(formatted(
        "{}s are by {}.", interval_label(used.alpha),
        join(mapped(used.intervals, [](auto it) { return std::string(method_words(it)); }),
             "; and by ")));
  if (!used.tests.empty())
    sentences.push_back(formatted("Gaps were tested two-sided at α = {}, by {}.",
                                  rounded(used.alpha),
                                  join(mapped(used.tests, test_words), "; and by ")));
  sentences.insert(sentences.end(), used.sentences.begin(), used.sentences.end());
  return {.id = "paper",
          .title = "Methods, for a paper",
          .paragraphs = {join(sentences, " ")},
          .folded = true};
}

}  // namespace noisefloor
