// Text is scanned sixteen bytes at a time. JSON is checked against nlohmann's reader, and plain
// rows against the same rows read one by one.
#include "base/text.hpp"
#include "read/text/delimited.hpp"
#include "read/text/json_cursor.hpp"
#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

constexpr std::size_t first_window = 65'536;

SourcePtr in_memory(const std::string& text) { return std::make_shared<MemorySource>("t", text); }

std::string mix_of(const std::vector<std::string>& pieces, std::uint32_t most, Random& random) {
  std::string text;
  for (std::uint32_t left = random.below(most + 1); left > 0; --left)
    text += pieces[random.below(pieces.size())];
  return text;
}

/// The line and cells of each row.
Json rows_of(const std::string& text, bool in_blocks) {
  DelimitedRows rows(in_memory(text), Dialect{}, 1);
  Json found = Json::array();
  while (rows.next()) {
    found.push_back({rows.line(), rows.cells()});
    const std::size_t width = rows.cells().size();
    if (!in_blocks) continue;
    for (auto cells = rows.next_plain(); !cells.empty(); cells = rows.next_plain()) {
      for (std::size_t row = 0; row < cells.size() / width; ++row)
        found.push_back({rows.line() + row, cells.subspan(row * width, width)});
    }
  }
  return found;
}

}  // namespace

TEST_CASE("a JSON string is read or passed over whatever its escapes, across a window's edge too") {
  const std::vector<std::string> pieces{R"(\\)", R"(\")",     R"(\n)",
                                        R"(\t)", R"(\u00e9)", R"(\\\\\")",
                                        "n",     "€",         "plain words, 19 long"};
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    const std::string string = '"' + mix_of(pieces, round % 50 == 0 ? 900 : 20, random) + '"';
    const std::size_t lead = round % 2 == 0 ? 0 : first_window - random.below(2 * string.size());
    CAPTURE(string, lead);
    const SourcePtr source =
        in_memory(std::string(lead, ' ') + formatted(R"({{"a": {0}, "b": {0}}})", string));
    for (const char* key : {"a", "b"}) {
      JsonCursor cursor(source);
      cursor.next_document();
      std::string read = "nothing";
      cursor.members([&](std::string_view name) {
        if (name == key) read = cursor.text();
      });
      CHECK(read == Json::parse(string).get<std::string>());
    }
  }
}

TEST_CASE("rows that are taken in blocks have the cells and lines of rows taken singly") {
  const std::vector<std::string> odd{" ", "\u00a0", "é", "a b", "x\"", "\t", ",", "\n", "\r", "!"};
  Random random(2);
  for (int round = 0; round < 30; ++round) {
    const int width = 1 + (round % 4);
    std::string text;
    for (int cell = 1; cell <= (round < 2 ? 16'000 : 600); ++cell) {
      text += random.below(20) == 0 ? mix_of(odd, 3, random) : mix_of({"q1", "0.5"}, 5, random);
      text += cell % width > 0 ? "," : "";
      text += cell % width > 0 ? "" : std::array{"\n", "\r\n"}[round % 2];
    }
    CAPTURE(round);
    const Json singly = rows_of(text, false);
    CHECK(singly.size() > 100);
    CHECK(Json::diff(rows_of(text, true), singly) == Json::array());
  }
}

}  // namespace noisefloor::testing
