// The limits on lines are the stated ones: 30, and 20 for a gate and 45 for a board.
#include "base/text.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

std::string text_of(const std::string& op, const std::vector<Json>& runs, const Json& options) {
  Json asked = request(op, runs, options);
  asked["with"] = Json::array({"text"});
  return ask(asked).at("text");
}

std::ptrdiff_t widest(std::string_view text) {
  const auto is_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; };
  return std::ranges::max(mapped(
      split(text, '\n'), [&](auto line) { return std::ranges::count_if(line, is_character); }));
}

std::string long_name(int run) {
  return formatted("an-organisation/{}-checkpoint-{}", std::string(60, 'x'), run);
}

/// With long names, tags, clusters and a question that the first run lacks.
Json untidy(int runs) {
  std::string text = "model,id,tag,cluster,score";
  for (int run = 0; run < runs; ++run) {
    for (int id = run == 0 ? 1 : 0; id < 120; ++id) {
      text += formatted("\n{},question-{},tag-{},c{},{}", long_name(run), id, id % 11, id % 30,
                        static_cast<int>((id * (run + 3)) % 7 < 4));
    }
  }
  return file("untidy.csv", text);
}

TEST_CASE("every finding fits one screen of any width, and all of it fits the width") {
  for (const int width : {60, 80, 133}) {
    for (auto [op, runs, options, most] :
         std::vector<std::tuple<std::string, std::vector<Json>, Json, int>>{
             {"compare", {untidy(2)}, {{"name_a", "base"}, {"name_b", "tuned"}}, 30},
             {"summarize", {untidy(1)}, Json::object(), 30},
             {"power", {}, {{"baseline", 0.5}, {"delta", 0.1}, {"repeat_correlation", 0.5}}, 30},
             {"gate", {untidy(2)}, {{"margin", 0.02}, {"name_a", "base"}, {"name_b", "tuned"}}, 20},
             {"leaderboard", {untidy(60)}, {{"draws", 20}}, 45},
             {"leaderboard", {untidy(60)}, {{"draws", 20}, {"against", long_name(41)}}, 45}}) {
      options["width"] = width;
      const std::string brief = text_of(op, runs, options);
      CAPTURE(brief);
      CHECK(std::ranges::count(brief, '\n') <= most);
      CHECK(widest(brief) <= width);
      options["full"] = true;
      const std::string full = text_of(op, runs, options);
      CHECK(full.size() > brief.size());
      // A plan's command stays on one line, to be copied.
      CHECK(widest(full.substr(0, full.find("  noisefloor power"))) <= width);
    }
  }
}

TEST_CASE("every warning shows on the first screen, with its flag") {
  const std::string text = text_of("compare", {untidy(2)}, {{"width", 1000}});
  CHECK_THAT(text, ContainsSubstring("! The runs are compared on the 119 questions"));
  CHECK_THAT(text, ContainsSubstring("--missing fail"));
}

TEST_CASE("the full text has every run, every column and every id") {
  const std::string board =
      text_of("leaderboard", {untidy(60)}, {{"draws", 0}, {"full", true}, {"width", 200}});
  for (int run = 0; run < 60; ++run) CHECK_THAT(board, ContainsSubstring(long_name(run) + " "));
  CHECK_THAT(text_of("compare", {paired({1, 60, 0, 0})}, {{"full", true}}),
             ContainsSubstring("\n  61\n"));
  CHECK_THAT(text_of("compare", {untidy(2)}, {{"full", true}, {"width", 50}}),
             ContainsSubstring("Holm"));
}

}  // namespace
}  // namespace noisefloor::testing
