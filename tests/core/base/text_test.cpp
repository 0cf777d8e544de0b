#include "base/numbers.hpp"
#include "report/render.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

/// Two runs, in which the name of one, a tag, a cluster and a fixed question are all this text.
Json runs_named(const std::string& text) {
  Json rows = Json::array();
  for (const std::string& model : {std::string("plain"), text}) {
    rows.push_back({{"model", model},
                    {"item", text},
                    {"tag", text},
                    {"cluster", text},
                    {"passed", model == text}});
    rows.push_back({{"model", model}, {"item", "other"}, {"cluster", "c"}, {"passed", true}});
  }
  return file("runs.json", rows.dump());
}

std::string rendered(const std::string& text, const char* rendering) {
  Json asked = request("compare", {runs_named(text)});
  asked["with"] = {rendering};
  return ask(asked).at(rendering);
}

}  // namespace

TEST_CASE("rounding hides no sign, no last failure and no side of alpha") {
  CHECK(with_sign(0.0004, 2) == "+0.0004");
  CHECK(with_sign(-1.6, 2) == "−1.60");
  CHECK(percent(0.99996) == "99.996%");
  CHECK(percent(0.00004) == "0.004%");
  CHECK(percent(1) == "100.0%");
  CHECK(p_text(0.050004, 0.05) == "0.050004");
  CHECK(p_text(0.242985, 0.05) == "0.243");
  CHECK(whole(1234567) == "1,234,567");
}

TEST_CASE("exported CSV has no formula, and gives back the very text") {
  for (const std::string text : {"=1+1", "+x", "-1", "@sum", "'quoted", "a|b", "a,\"b\";c",
                                 "two\nlines", "<script>", "[\"x\"]", "total", "```"}) {
    CAPTURE(text);
    const std::string csv = answer("import", {runs_named(text)})["csv"];
    for (const char* start : {",=", "\n=", ",+", ",-", ",@", "\n@"})
      CHECK_FALSE(csv.contains(start));
    const Json again = answer("compare", {file("runs.csv", csv)});
    CHECK(again["b"]["run"] == text);
    CHECK(again["fixes"] == Json{text});
    CHECK(again["slices"][0]["tag"] == text);
  }
}

TEST_CASE("Markdown makes no markup, link or mention of a user's text") {
  const std::string markdown = rendered("<b>a|b</b> [x](http://y) @me", "markdown");
  CHECK_THAT(markdown,
             ContainsSubstring(R"(| &lt;b&gt;a\|b&lt;/b&gt; \[x\](http\://y) @&#8288;me |)"));
  CHECK_THAT(rendered("```", "markdown"), ContainsSubstring("````text\n```\n````"));
}

TEST_CASE("a terminal gets no control character from a user's text") {
  // A right-to-left override, spelt apart so that it cannot reorder this file.
  const std::string override = {'\xE2', '\x80', '\xAE'};
  const std::string text = rendered("\x1b[2Jx\u009b" + override + "y", "text");
  CHECK_FALSE(text.contains('\x1b'));
  CHECK_THAT(text, ContainsSubstring(R"(\u001b[2Jx\u009b\u202ey)"));
}

TEST_CASE("a choice is printed as one word for the shell") {
  CHECK(shell_word("gpt-5") == "gpt-5");
  CHECK(shell_word("$(rm) it's") == R"('$(rm) it'\''s')");
}

TEST_CASE("a malformed request is refused, not a fault") {
  for (const char* text :
       {"[]", "{}", R"({"op": "fly"})", R"({"op": "compare"})", R"({"op": "compare", "runs": [1]})",
        R"({"op": "compare", "runs": [{"sources": [{"id": 9}]}]})",
        R"({"op": "power", "options": []})",
        R"({"op": "summarize", "runs": [{"sources": [{"name": 1}]}]})"}) {
    CHECK(ask(Json::parse(text))["error"]["code"] == "bad_request");
  }
}

}  // namespace noisefloor::testing
