// What a model card's headings and cells say. The p-values are SciPy's Welch tests.

#include "suite_support.hpp"

namespace noisefloor::testing {
namespace {

Json card(const std::string& text) { return file("card.csv", text); }

TEST_CASE("a benchmark whose cells are two scores is refused, and never passed over") {
  CHECK(refusal("suite", {card("Model,GPQA (n=198),MATH (n=500)\nA,71.5/80.3,90\nB,60.0/65.2,96")})
            .at("code") == "bad_score");
  CHECK(refusal("suite", {card("Model,Mine,MATH (n=500)\nA,71.5/80.3,90\nB,60.0/65.2,96")})
            .at("code") == "bad_score");
  CHECK(refusal("suite", {card("Model,GPQA (n=198),MATH (n=500)\nA,71/80,90\nB,60/65,96")})
            .at("code") == "bad_count");
}

TEST_CASE("a heading says what its ± is") {
  const auto under = [](const std::string& heading) {
    return answer("compare", {card(formatted("Model,{}\nA,70.0 ± 0.5\nB,71.5 ± 0.5", heading))});
  };
  CHECK_THAT(under("GSM8K").at("se").get<double>(), near(0.005 * std::sqrt(2.0)));
  CHECK(has_note(under("GSM8K"), "plus_minus_assumed"));
  CHECK_THAT(under("Acc (95% CI)").at("se").get<double>(), near(0.005 * std::sqrt(2.0) / 1.959964));
  const Json seeds = under("Acc (mean ± std over 3 seeds)");
  CHECK(seeds.at("scope") == "seeds");
  CHECK_THAT(seeds.at("p_value").get<double>(), near(0.021312));
  CHECK(under("Acc (± std)").at("p_value").is_null());
}

TEST_CASE("a column for each seed gives what a row for each does") {
  const Json result =
      answer("compare", {card("model,seed1,seed2,seed3\nA,71.2,70.8,71.9\nB,72.9,73.4,72.5")});
  CHECK(result.at("scope") == "seeds");
  CHECK_THAT(result.at("p_value").get<double>(), near(0.018269));
}

TEST_CASE("harms are not averaged with scores, and a perplexity is no percentage") {
  CHECK(has_note(
      answer("suite",
             {card("Model,GSM8K (n=1319),Hallucination rate (n=2000)\nA,80.1,15.1\nB,80.3,32.3")}),
      "scales_differ"));
  const Json result =
      answer("compare", {card("model,seed,perplexity\nA,1,12.5\nA,2,12.7\nB,1,14.0\nB,2,14.2")});
  CHECK_THAT(result.at("difference").get<double>(), near(1.5));
  CHECK(result.at("verdict") == "a_better");
}

TEST_CASE("an exponent does not change how far a total may have been rounded") {
  CHECK(answer("compare", {card("Model,GPQA (n=198)\nA,7.17e1\nB,60.1")}).at("a").at("passed") ==
        142);
}

TEST_CASE("marks on a few cells do not hide the table") {
  CHECK(answer("suite",
               {card("Model\tGPQA (n=198)\tMATH (n=500)\nA\t71.7*\t90.0†\nB\t60.1 (+2.1)\tN/A")})
            .at("benchmarks")
            .size() == 2);
}

}  // namespace

}  // namespace noisefloor::testing
