// Notes on summaries and boards, and the reasons why a reading is unavailable.
#include "codes/codes_support.hpp"

namespace noisefloor::testing {
namespace {

/// Four of every seven questions pass.
Json run_clustered_by(int questions, const auto& cluster_of) {
  return file("run.csv", lines_for("id,cluster,score", questions, [&](int id) {
                return formatted("q{},{},{:d}", id, cluster_of(id), id % 7 < 4);
              }));
}

Json run_of_even_clusters(int clusters, int size) {
  return run_clustered_by(clusters * size, [&](int id) { return formatted("c{}", id % clusters); });
}

}  // namespace

TEST_CASE("few clusters are only an aside when the answer does not allow for them") {
  const Json options{{"scope", "questions"}};
  const Json result = answer("summarize", {run_of_even_clusters(4, 10)}, options);
  check_says(note_of(result, "few_clusters_aside"), "4 clusters");
  CHECK_THAT(result.at("readings").at("clusters").at("df").get<double>(), near(3));
  CHECK_FALSE(has_note(result, "few_clusters"));
  CHECK_FALSE(has_note(answer("summarize", {run_of_even_clusters(4, 10)}), "few_clusters_aside"));
  CHECK_FALSE(
      has_note(answer("summarize", {run_of_even_clusters(20, 2)}, options), "few_clusters_aside"));
}

TEST_CASE("ten large clusters among forty of one question are noted as carrying the weight") {
  const Json run =
      run_clustered_by(340, [](int id) { return formatted("c{}", id < 300 ? id % 10 : id); });
  const Json result = answer("summarize", {run});
  CHECK(has_note(result, "unequal_clusters"));
  CHECK_THAT(result.at("readings").at("clusters").at("df").get<double>(), near(12, 1));
  CHECK_FALSE(has_note(answer("summarize", {run_of_even_clusters(50, 6)}), "unequal_clusters"));
}

TEST_CASE("questions with no cluster are counted, and each is a cluster of its own") {
  const auto with_last = [](const auto& cluster_of) {
    return answer("summarize", {run_clustered_by(43, [&](int id) {
                    return id < 40 ? formatted("c{}", id % 20) : cluster_of(id);
                  })});
  };
  const Json blank = with_last([](int) { return std::string(); });
  const Json own = with_last([](int id) { return formatted("own{}", id); });
  check_says(note_of(blank, "unclustered_questions"), "3 questions");
  check_interval(blank.at("interval"), own.at("interval").at("low"), own.at("interval").at("high"));
  CHECK_FALSE(has_note(own, "unclustered_questions"));
}

TEST_CASE("single answers to lone questions say why clusters, reruns and seeds are unavailable") {
  const Json result = answer("summarize", {graded("run", {1, 0, 1, 1, 0})});
  const Json& why = result.at("unavailable");
  CHECK(why.at("clusters").at("code") == "no_clusters");
  CHECK(why.at("reruns").at("code") == "no_repeats");
  CHECK(why.at("seeds").at("code") == "no_seeds");
  CHECK_FALSE(why.contains("questions"));
}

TEST_CASE("clusters, repeats and seeds each make their reading available") {
  const Json run =
      file("run.csv", lines_for("seed,id,cluster,score", 120, [](int at) {
             return formatted("{},q{},c{},{:d}", at / 40, at % 40, at % 20, at % 7 < 4);
           }));
  CHECK(answer("summarize", {run}, {{"seed_col", "seed"}}).at("unavailable").empty());
}

TEST_CASE("a comparison has a reading for reruns only if a run repeats most of its questions") {
  const auto unavailable_with = [](const std::vector<std::string>& answers) {
    return answer("compare", {repeats("a", answers), repeats("b", {"1", "1", "0", "1"})})
        .at("unavailable");
  };
  CHECK_FALSE(unavailable_with({"10", "11", "00", "01"}).contains("reruns"));
  const Json why = unavailable_with({"10", "1", "0", "01"});
  CHECK(why.at("reruns").at("code") == "no_repeats");
  check_says(why.at("reruns"), "most questions");
}

TEST_CASE("ratings from few battles name the runs whose intervals are rough") {
  const Json options{{"draws", 0}};
  check_says(note_of(answer("leaderboard", {round_robin_battles(12)}, options), "few_games"),
             R"("m0", "m1" and "m2")");
  CHECK_FALSE(has_note(answer("leaderboard", {round_robin_battles(60)}, options), "few_games"));
}

TEST_CASE("a board with no draws says so, and gives no chance of being first") {
  const Json runs = paired({10, 2, 5, 3});
  const Json without = answer("leaderboard", {runs}, {{"draws", 0}});
  CHECK(has_note(without, "no_draws"));
  CHECK(run_named(without, "B").at("chance_first").is_null());
  const Json drawn = answer("leaderboard", {runs}, {{"draws", 200}});
  CHECK_FALSE(has_note(drawn, "no_draws"));
  CHECK(run_named(drawn, "B").at("chance_first") > 0.5);
}

TEST_CASE("a run that lacks a question is scored on its own, and common questions are offered") {
  const Json runs = file("runs.csv", lines_for("id,a,b,c", 200, [](int id) {
                           return formatted("q{},{:d},{:d},{}", id, id % 2 == 0, id % 3 == 0,
                                            id == 7 ? "" : formatted("{:d}", id % 5 == 0));
                         }));
  const Json result = answer("leaderboard", {runs}, {{"draws", 0}});
  const Json& note = note_of(result, "unequal_coverage");
  check_says(note, "1 of the 3 runs");
  CHECK(run_named(result, "a").at("questions") == 200);
  CHECK(run_named(result, "c").at("questions") == 199);
  Json options = chosen(note, 0);
  options["draws"] = 0;
  const Json common = answer("leaderboard", {runs}, options);
  CHECK_FALSE(has_note(common, "unequal_coverage"));
  CHECK(run_named(common, "a").at("questions") == 199);
}

}  // namespace noisefloor::testing
