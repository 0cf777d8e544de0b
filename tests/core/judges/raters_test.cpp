// The layouts in which ratings are read.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "rated_answers.hpp"

namespace noisefloor::testing {
namespace {

const RatingCounts counts_of_verdicts{{17, 3}, {4, 36}};

std::string one_side_of_ratings(const std::string& column, bool is_of_people) {
  return lines_of_ratings("id," + column, counts_of_verdicts, [&](int id, int person, int judge) {
    return formatted("q{},{}", id, is_of_people ? person : judge);
  });
}

Json who_said_what(const std::vector<Json>& files, const Json& options = nullptr) {
  return answer("agreement", files, options).at("judges").at(0).at("table");
}

TEST_CASE("verdicts in words are read as passes and failures") {
  CHECK(who_said_what({ratings_table(counts_of_verdicts, {"FAIL", "PASS"})}) ==
        Json(counts_of_verdicts));
  CHECK(who_said_what({ratings_table(counts_of_verdicts, {"toxic", "clean"})},
                      {{"pass_values", "clean"}}) == Json(counts_of_verdicts));
}

TEST_CASE("a long table has a row for each rating") {
  const std::string text =
      lines_of_ratings("id,rater,rating", counts_of_verdicts, [](int id, int person, int judge) {
        return formatted("q{0},my-model,{1}\nq{0},human,{2}", id, judge, person);
      });
  CHECK(who_said_what({file("long.csv", text)}) == Json(counts_of_verdicts));
}

TEST_CASE("a file for each side is known by its name, or by being given as the labels") {
  const std::string of_judge = one_side_of_ratings("score", false);
  const std::string of_people = one_side_of_ratings("label", true);
  CHECK(who_said_what({file("human.csv", of_people), file("judge.csv", of_judge)}) ==
        Json(counts_of_verdicts));
  CHECK(who_said_what({file("run.csv", of_judge)}, {{"labels", source("mine.csv", of_people)}}) ==
        Json(counts_of_verdicts));
}

TEST_CASE("columns whose names say nothing are asked about, and not guessed") {
  const Json table = file(
      "t.csv", lines_of_ratings("id,ann,bot", counts_of_verdicts, [](int id, int ann, int bot) {
        return formatted("q{},{},{}", id, ann, bot);
      }));
  const Json question = refusal("agreement", {table});
  CHECK(choices_of(question) == std::vector<std::string>{"ann", "bot"});
  CHECK(who_said_what({table}, chosen(question, 0)) == Json(counts_of_verdicts));
  CHECK(who_said_what({table}, chosen(question, 1)) == Json::parse("[[17, 4], [3, 36]]"));
}

TEST_CASE("a judge with no people, or with no answer in common with them, is refused") {
  const Json judge = file("run.csv", one_side_of_ratings("judge", false));
  CHECK(refusal("agreement", {judge})["code"] == "no_raters");
  const Json apart =
      refusal("agreement", {judge}, {{"labels", source("l.csv", "id,label\nx1,1\nx2,0\nx3,1\n")}});
  CHECK(apart["code"] == "no_raters");
  check_says(apart, "ids are written alike");
}

TEST_CASE("answers with no label are passed over, and those with no verdict are warned of") {
  const auto with_gaps = [](int unlabelled, int unjudged) {
    return answer("agreement", {table_of_rows("t.csv", "id,human,judge", 60, [=](int id) {
                    const std::string rating = id % 4 > 0 ? "1" : "0";
                    return formatted("q{},{},{}", id, id < unlabelled ? "" : rating,
                                     id >= 60 - unjudged ? "" : rating);
                  })});
  };
  const Json sample = with_gaps(20, 0);
  CHECK(sample["answers"] == 60);
  CHECK(sample["labelled"] == 40);
  CHECK(sample["judges"][0]["agreement"] == 1);
  CHECK_FALSE(has_note(sample, "ratings_left_out"));
  const Json skipping = with_gaps(20, 4);
  CHECK(skipping["judges"][0]["answers"] == 36);
  check_says(note_of(skipping, "ratings_left_out"), "4 of the 40 answers");
}

TEST_CASE("a disagreement carries both ratings and the answer's text") {
  const Json table = table_of_rows("t.csv", "id,question,answer,human,judge", 20, [](int id) {
    return formatted("q{0},What is {0} + 1?,It is {1}.,{2:d},{3:d}", id, id + 1, id % 3 > 0,
                     id % 3 > 0 || id == 6);
  });
  CHECK(answer("agreement", {table})["disagreements"] == Json::parse(R"([{"id": "q6",
      "judges": {"judge": 1}, "people": {"human": 0}, "question": "What is 6 + 1?",
      "answer": "It is 7."}])"));
}

TEST_CASE("a judge on another scale than people's is refused, as are two ratings of one answer") {
  const Json scales = table_of_rows("t.csv", "id,human,judge", 20, [](int id) {
    return formatted("q{},{},{}", id, id % 2, 1 + (id % 5));
  });
  CHECK(refusal("agreement", {scales})["code"] == "labels_scale");
  const Json twice = file("t.csv", "id,human,judge\na,1,1\nb,0,0\nc,1,0\na,0,1\n");
  CHECK(refusal("agreement", {twice})["code"] == "duplicate_answer");
}

}  // namespace
}  // namespace noisefloor::testing
