// The quick ways with large boards, held against the plain ones and against closed forms.
#include "stats/numeric/distributions.hpp"
#include "stats/resampling/random.hpp"
#include "suite_support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("graded pairs from their products, and their normal redraws, agree with the paired t") {
  Random random(3);
  std::string text = "id,a,b,c\n";
  for (int id = 0; id < 3001; ++id) {
    const double level = 1000 + random.uniform();
    text += formatted("q{},{},{},{}\n", id, level + random.uniform(),
                      level + random.uniform() + 0.004, level + random.uniform() - 0.3);
  }
  const Json board = answer("leaderboard", {file("t.csv", text)});
  for (const Json& pair : board.at("pairs")) {
    const Json alone = answer("compare", {file("t.csv", text)},
                              {{"model_a", pair.at("a")}, {"model_b", pair.at("b")}});
    CHECK_THAT(std::log(pair.at("p_value").get<double>()),
               near(std::log(alone.at("p_value").get<double>()), 1e-6));
  }
  CHECK(board.at("stability").at("normal") == true);
  CHECK_THAT(board.at("stability").at("same_leader").get<double>(),
             near(1 - (board.at("pairs").at(0).at("p_value").get<double>() / 2), 0.015));
}

TEST_CASE(
    "runs that differ on a few of very many questions are redrawn by their patterns, exactly") {
  const Json board = answer("leaderboard", {paired({4000, 1, 3, 3996})});
  CHECK(board.at("stability").at("normal") == false);
  // The two counts are binomial, and all but independent. A tie goes either way.
  double first = 0;
  for (int lost = 0; lost < 20; ++lost) {
    const Binomial won{8000, 3.0 / 8000};
    first += pdf(Binomial{8000, 1.0 / 8000}, lost) * (upper_tail(won, lost) + (pdf(won, lost) / 2));
  }
  CHECK_THAT(board.at("stability").at("same_leader").get<double>(), near(first, 0.012));
}

TEST_CASE("shuffled rows give the board of ordered ones, whatever their ids look like") {
  Random random(8);
  std::vector<std::string> rows;
  for (int id = 0; id < 1500; ++id) {
    for (const char* run : {"m1", "m01", "other"}) {
      for (const std::string& name :
           {formatted("q{}", id), formatted("q{:05}", id), formatted("r{}", id)})
        rows.push_back(formatted("{},{},{}\n", name, run,
                                 random.below(2 + std::string_view(run).size()) == 0 ? 1 : 0));
    }
  }
  const auto board = [&] {
    Json result = answer("leaderboard", {file("t.csv", "id,model,score\n" + join(rows, ""))},
                         {{"draws", 0}, {"brief", true}});
    return std::pair(result.at("runs"), result.at("audit"));
  };
  const auto ordered = board();
  for (std::uint32_t at = 1; at < rows.size(); ++at)
    std::swap(rows[at], rows[random.below(at + 1)]);
  CHECK(board() == ordered);
}

}  // namespace
}  // namespace noisefloor::testing
