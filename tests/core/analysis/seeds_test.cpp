// The worked example's values are from the two-way analysis of variance in docs/statistics.md, by
// SciPy.
#include "stats/resampling/random.hpp"
#include "suite_support.hpp"

namespace noisefloor::testing {
namespace {

using SeedDigits = std::vector<std::string>;

Json seeded_table(const std::string& column, const SeedDigits& a, const SeedDigits& b) {
  std::string text = formatted("model,{},question_id,score\n", column);
  for (std::size_t seed = 0; seed < a.size(); ++seed)
    text += suite_rows("a", std::to_string(seed), a[seed]);
  for (std::size_t seed = 0; seed < b.size(); ++seed)
    text += suite_rows("b", std::to_string(seed + 7), b[seed]);
  return file("t.csv", text);
}

const SeedDigits worked_a{"110100101101", "110100001100", "111110101101"};
const SeedDigits worked_b{"111110101111", "110110101101", "111111111101"};
const SeedDigits apart_a{digits_of(200, 200), digits_of(260, 140), digits_of(230, 170)};
const SeedDigits apart_b{digits_of(230, 170), digits_of(290, 110), digits_of(245, 155)};

void check_worked_example(const Json& result) {
  CHECK(result.at("scope") == "seeds");
  CHECK(result.at("test") == "seeds_t");
  CHECK_THAT(result.at("se").get<double>(), near(0.121081));
  CHECK_THAT(result.at("df").get<double>(), near(3.740933));
  CHECK_THAT(result.at("p_value").get<double>(), near(0.145298));
}

TEST_CASE("seeds are the headline, whether a column, a flag or files give them") {
  check_worked_example(answer("compare", {seeded_table("seed", worked_a, worked_b)}));
  check_worked_example(
      answer("compare", {seeded_table("ckpt", worked_a, worked_b)}, {{"seed_col", "ckpt"}}));
  check_worked_example(
      answer("compare", {seeded_table("epoch", worked_a, worked_b)}, {{"scope", "seeds"}}));
  const auto files = [](const std::string& name, const SeedDigits& seeds) {
    Json run{{"name", name}};
    for (const std::string& digits : seeds)
      run["repeats"].push_back(file(digits + ".csv", suite_header + suite_rows(name, "x", digits)));
    return run;
  };
  check_worked_example(
      answer("compare", {files("a", worked_a), files("b", worked_b)}, {{"scope", "seeds"}}));
  const std::string exported =
      answer("import", {seeded_table("seed", worked_a, worked_b)}).at("csv");
  check_worked_example(answer("compare", {file("e.csv", exported)}));
  CHECK(answer("compare", {seeded_table("seed", worked_a, worked_b)}, {{"sample_col", "seed"}})
            .at("scope") == "questions");
}

TEST_CASE("whole repeats that differ are asked about, and do not pass a gate") {
  const Json table = seeded_table("trial", apart_a, apart_b);
  const Json result = answer("compare", {table});
  CHECK(result.at("decision").at("provisional") == "b_better");
  CHECK(result.at("verdict") == "undecided");
  CHECK(answer("compare", {table}, chosen(note_of(result, "repeats_differ"), 0)).at("verdict") ==
        "undecided");
  CHECK_FALSE(has_note(answer("compare", {table}, {{"scope", "questions"}}), "repeats_differ"));
  CHECK(has_note(answer("leaderboard", {table}), "repeats_differ"));
  CHECK(has_note(answer("compare", {file("e.csv", answer("import", {table}).at("csv"))}),
                 "repeats_differ"));
  CHECK(answer("gate", {table}, {{"margin", 0.02}}).at("verdict") == "undecided");
  CHECK(answer("gate", {table}, {{"margin", 0.02}, {"scope", "questions"}}).at("verdict") ==
        "pass");
}

TEST_CASE("counted trials have no order, and so no whole repeats") {
  std::string text = "id,successes,trials\n";
  for (int id = 0; id < 200; ++id) text += formatted("q{},{},4\n", id, id % 5);
  const Json result = summary_through_export(file("t.csv", text));
  CHECK(result.at("readings").at("seeds").is_null());
  CHECK_FALSE(has_note(result, "repeats_differ"));
}

TEST_CASE("seeds with gaps still count") {
  SeedDigits cut = apart_a;
  cut[1].resize(390);
  const Json whole_table = answer("compare", {seeded_table("seed", apart_a, apart_b)});
  const Json with_gaps = answer("compare", {seeded_table("seed", cut, apart_b)});
  CHECK(with_gaps.at("scope") == "seeds");
  CHECK_THAT(with_gaps.at("se").get<double>(), near(whole_table.at("se"), 0.002));

  CHECK(answer("compare", {seeded_table("seed", {apart_a[0]}, {apart_b[0]})}).at("notes").empty());
}

TEST_CASE("a lone seed borrows the other run's spread, in a comparison, a gate and a board") {
  const Json table = seeded_table("seed", {apart_a[0]}, apart_b);
  const Json result = answer("compare", {table});
  CHECK(result.at("scope") == "seeds");
  CHECK(result.at("verdict") == "undecided");
  // B's seeds have a variance of 975/400², of which its mean has a third, and the lone seed all.
  CHECK_THAT(result.at("se").get<double>(), near(std::sqrt(975.0 * 4 / 3) / 400, 0.001));
  CHECK(answer("compare", {table}, {{"scope", "questions"}}).at("verdict") == "b_better");
  CHECK(answer("gate", {table}, {{"margin", 0.05}}).at("verdict") == "undecided");
  const Json board = answer("leaderboard", {table});
  CHECK(board.at("pairs").at(0).at("p_value") == result.at("p_value"));
  CHECK(run_named(board, "b").at("chance_first") < 0.975);
}

TEST_CASE("two lone seeds on a board cannot be told apart, so nothing leads it") {
  const Json board = answer(
      "leaderboard",
      {seeded_table("seed", {apart_a[0]}, apart_b),
       file("c.csv", "model,seed,question_id,score\n" + suite_rows("c", "0", digits_of(400, 0)))});
  CHECK(board.at("verdict") == "undecided");
  CHECK(has_note(board, "seeds_unmeasured"));
}

TEST_CASE("two seeds against more take Banerjee's interval, by question and as totals") {
  CHECK(answer("compare", {seeded_table("seed", {apart_a[0], apart_a[1]}, apart_b)}).at("test") ==
        "banerjee");
  CHECK(
      answer("compare", {seeded_table("seed", {apart_a[0], apart_a[1]}, {apart_b[0], apart_b[1]})})
          .at("test") == "seeds_t");
  const Json totals = answer("compare", {file("t.csv",
                                              "model,seed,score,n\na,0,.40,100\na,1,.42,100\nb,0,."
                                              "50,100\nb,1,.52,100\nb,2,.54,100\n")});
  // SciPy's t on one and on two degrees of freedom.
  const double half = std::hypot(12.706205 * .01, 4.302653 * .02 / std::sqrt(3.0));
  check_interval(totals.at("interval"), .11 - half, .11 + half);
  CHECK(totals.at("verdict") == "undecided");
}

TEST_CASE("a winner among totals by seed is claimed only on these questions") {
  const Json table = file("t.csv",
                          "model,seed,score,n\na,0,.40,100\na,1,.42,100\na,2,.41,100\nb,0,.50,"
                          "100\nb,1,.52,100\nb,2,.54,100\n");
  for (const char* op : {"compare", "leaderboard"}) {
    const Json result = answer(op, {table});
    CHECK(result.at("decision").at("status") == 0);
    CHECK_THAT(result.at("sentence").get<std::string>(), ContainsSubstring("these questions"));
    CHECK(has_note(result, "these_questions_only"));
  }
}

TEST_CASE("a board of seeds is no surer of its leader than its test is") {
  const Json board = answer("leaderboard", {seeded_table("seed", apart_a, apart_b)});
  CHECK(board.at("scope") == "seeds");
  CHECK_THAT(board.at("stability").at("same_leader").get<double>(),
             near(1 - (board.at("pairs").at(0).at("p_value").get<double>() / 2), 0.08));
}

TEST_CASE("a plan with seeds says which to add, and refuses what no questions can buy") {
  Json options{{"baseline", 0.6},           {"delta", 0.03},    {"rho", 0.5},
               {"repeat_correlation", 0.7}, {"seed_sd", 0.008}, {"seeds", 4}};
  const Json noisy = answer("power", {}, options);
  CHECK(noisy.at("power_if_doubled").at("seeds") > noisy.at("power_if_doubled").at("questions"));
  CHECK(answer("power", {}, {{"plan", source("plan.json", noisy.dump())}}).at("questions") ==
        noisy.at("questions"));
  options.update({{"seed_sd", 0.001}, {"seeds", 10}});
  const Json steady = answer("power", {}, options);
  CHECK(steady.at("power_if_doubled").at("seeds") < steady.at("power_if_doubled").at("questions"));
  options.update({{"seed_sd", 0.02}, {"seeds", 3}});
  options.update(chosen(refusal("power", {}, options), 0));
  // Two samples of 9 give a t test 80% power at 1.5 standard deviations, and two of 8 do not.
  CHECK(answer("power", {}, options).at("inputs").at("seeds") == 9);
}

TEST_CASE("leader_expected is the leader of each redraw, scored on the questions left out") {
  constexpr int runs = 10;
  constexpr int questions = 200;
  Random random(5);
  std::vector<std::string> digits(runs);
  std::string text = suite_header;
  for (int run = 0; run < runs; ++run) {
    for (int id = 0; id < questions; ++id) digits[run] += random.uniform() < 0.6 ? '1' : '0';
    text += suite_rows(formatted("step{}", run), "x", digits[run]);
  }
  double expected = 0;
  constexpr int draws = 3000;
  for (int draw = 0; draw < draws; ++draw) {
    std::vector<int> times(questions);
    for (int at = 0; at < questions; ++at) ++times[random.below(questions)];
    std::pair<double, double> best{-1, 0};
    for (const std::string& run : digits) {
      double drawn = random.uniform();
      double left_out = 0;
      for (int id = 0; id < questions; ++id)
        (times[id] > 0 ? drawn : left_out) += (run[id] - '0') * std::max(1, times[id]);
      best = std::max(best, {drawn, left_out / static_cast<double>(std::ranges::count(times, 0))});
    }
    expected += best.second / draws;
  }
  const Json board = answer("leaderboard", {file("t.csv", text)});
  CHECK_THAT(board.at("leader_expected").get<double>(), near(expected, 0.003));
  CHECK(board.at("runs").at(0).at("mean") > expected + 0.02);
  CHECK(
      answer("leaderboard", {file("t.csv", text)}, {{"draws", 0}}).at("leader_expected").is_null());
}

}  // namespace
}  // namespace noisefloor::testing
