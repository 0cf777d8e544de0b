// Questions that are sorted, or counted, by their outcomes. The files are synthetic.
#include "harness_support.hpp"
#include "reading_support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("lists of passes and of failures are one run") {
  for (
      const char* text :
      {R"({"passed": ["a", "b", "c"], "failed": ["d"]})",
       R"({"passed": ["a", "b", "c"], "failed": {"d": "wrong"}, "num_failed": 1})",
       R"({"results": {"passed": ["a", "b", "c"], "failed": [], "timed_out": {"d": "after 60 s"}}})",
       R"({"model": "m", "failed_ids": [4], "errors": [], "passed_ids": [1, 2, 3]})",
       R"({"solved": ["a", "b", "c"], "unsolved": [], "errored": ["d"], "skipped": ["e"]})",
       R"({"correct": [{"id": 1, "answer": "x"}, {"id": 2}, {"id": 3}], "incorrect": [{"id": 4}]})",
       R"({"correct": [{"question": "a?"}, {"question": "b?"}, {"question": "c?"}], "wrong": [{"question": "d?"}]})"}) {
    CAPTURE(text);
    for (const Json& it :
         {answer("summarize", {text_file(text)}), summary_through_export(text_file(text))}) {
      check_mean(it, 0.75);
      CHECK(it.at("questions") == 4);
    }
  }
}

TEST_CASE("lists by outcome that may not be the whole run are not taken for it") {
  for (
      const char* text :
      {R"({"passed": ["a", "b"], "failed": ["b"]})",
       R"({"passed": ["a", "b", "c"], "failed": ["d"], "partial": ["e", "f"]})",
       R"({"passed": ["a", "b", "c"], "failed": ["d"], "errors": 2})",
       R"({"passed": ["a", "b", "c"], "failed": ["d"], "num_failed": 3})",
       R"({"success": [{"id": 1, "correct": true}, {"id": 2, "correct": false}], "failed": [{"id": 3}]})",
       R"({"correct": [40, 45], "incorrect": [10, 5]})",
       R"({"correct": [{"id": 1}, {"text": "x"}], "incorrect": [{"id": 4}]})"}) {
    CAPTURE(text);
    CHECK(refusal("summarize", {text_file(text)}).contains("code"));
  }
  const Json excerpt =
      text_file(R"({"metadata": {"total": 100}, "passed": ["a", "b", "c"], "failed": ["d"]})");
  CHECK(has_note(answer("summarize", {excerpt}), "stated_count_mismatch"));
}

TEST_CASE("a list of unknown meaning is asked about") {
  const Json run =
      text_file(R"({"passed": ["a", "b", "c"], "failed": ["d"], "partial": ["e", "f"]})");
  check_reading(run, choice_showing(run, "3 of 6"), 0.5, 6);
  check_reading(run, choice_showing(run, "3 of 4"), 0.75, 4);
  check_reading(run, choice_showing(run, "5 of 6"), 5.0 / 6, 6);
}

TEST_CASE("a count may be written as passes and failures") {
  for (const char* text :
       {"35 passed, 15 failed", "Failed: 15; Passed: 35", "PASSED: 35\nFAILED: 15\n",
        "35 correct and 15 wrong", "===== 15 failed, 35 passed in 2.31s ====="}) {
    CAPTURE(text);
    const Json summary = answer("summarize", {text_file(text)});
    check_mean(summary, 0.7);
    CHECK(summary.at("questions") == 50);
  }
  CHECK(refusal("summarize", {text_file("35 passed, 15 failed, 2 errors")}).contains("code"));
}

TEST_CASE("verdicts by id may have remarks") {
  const Json run =
      text_file(R"({"t1": "PASS", "t2": "FAIL: no output", "t3": "PASS: slow", "t4": "PASS"})");
  check_reading(run, choice_showing(run, "3 of 4"), 0.75, 4);
}

}  // namespace
}  // namespace noisefloor::testing
