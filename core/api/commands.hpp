// The command line's commands. The Node and Python programs are both made from this table and that
// of the options, which `describe` lists.
#pragma once

#include <string_view>

namespace noisefloor::commands {

struct Command {
  std::string_view name;   ///< of its operation, too
  std::string_view takes;  ///< its arguments: [optional], <required> or <one or more...>
  std::string_view summary;
  bool explains_runs = false;  ///< whether its help has `help_on_runs`
  std::string_view help{};     ///< what follows the flags
};

constexpr std::string_view help_on_runs = R"(
A run is a file, a folder, - for standard input, or a count such as 17/20.
NAME=PATH names it, and NAME=PATH,PATH takes several files as repeats of one run,
which --scope seeds takes for seeds.)";

// clang-format off
constexpr Command program{"noisefloor", "[command]",
  "How many questions does a benchmark need, and does run B really beat run A?", false, R"(
Flags and JSON use fractions; printed text uses percent and points.
Exit status: 0 done or gate passed, 1 gate failed, 2 gate undecided, 3 bad input or usage,
4 a fault in Noisefloor.)"};

constexpr Command table[] = {
  {"power", "", "plan a benchmark: the questions it needs, the gap it can detect, or its power", false, R"(
Examples:
  noisefloor power --baseline 0.5 --delta 0.03
  noisefloor power --baseline 0.7 --n 500 --rho 0.64
  noisefloor power --baseline 0.7 --rho 0.64 --margin 0.02
  noisefloor power --baseline 0.7 --delta 0.05 --benchmark swe-bench-verified --icc 0.01
  noisefloor power --pilot out/a out/b --delta 0.05 --check
  noisefloor power --plan noisefloor-plan.json)"},

  {"compare", "[a] [b]", "say whether run B (the candidate) really beats run A (the baseline)", true, R"(
One source may hold both runs.

Examples:
  noisefloor compare old.json new.json --total 500
  noisefloor compare scores.csv --model-a base --model-b tuned --html report.html
  noisefloor compare old.csv new.csv --metric all
  noisefloor compare old.csv new.csv --scan
  noisefloor compare 15/20 17/20
  noisefloor compare judged.csv --score-col judge --label-col human
  noisefloor compare --wins 60 --losses 42 --ties 18)"},

  {"summarize", "<run...>", "give one run's score with its interval", true, R"(

Examples:
  noisefloor summarize 17/20
  noisefloor summarize scores.csv --model tuned --cluster-col passage
  noisefloor summarize part.csv --earlier runs.csv)"},

  {"suite", "<run...>", "make the table of runs by benchmarks, and show which of its numbers are real", false, R"(
Give a table with a benchmark column, a model card, a harness's logs, or a folder
for each run with a file for each benchmark.

Examples:
  noisefloor suite results.csv --against base --latex
  noisefloor suite out/base out/tuned --weights math=2,code=1
  noisefloor suite card.md --sizes GPQA=198,AIME=30)"},

  {"leaderboard", "<run...>", "rank runs, and show which ranks are real", true, R"(

Examples:
  noisefloor leaderboard trials.json -o STATISTICS.md --html board.html
  noisefloor leaderboard experiments/evaluation/verified mine=resolved.txt
  noisefloor leaderboard checkpoints.csv --step-col step --plot curve.svg)"},

  {"gate", "[a] [b]", "pass, fail or leave undecided a run, a repeated command, or B against A", true, R"(
A command follows --. It is run without a shell, and passes by exiting with 0.
Exit status: 0 pass, 1 fail, 2 undecided, 3 bad input or usage.

Examples:
  noisefloor gate 90/100 --min-rate 0.85
  noisefloor gate --runs 20 --timeout 600 -- ./eval.sh
  noisefloor gate --until-decided --history gate-history.json -- ./eval.sh
  noisefloor gate old.json new.json --total 500 --margin 0.02
  noisefloor gate old.csv new.csv --settings policy.toml
  noisefloor gate reference.csv new.csv --alarm
  noisefloor gate old.csv --print-order
  noisefloor gate old.csv running.csv --until-decided --margin 0.02
  noisefloor gate old.csv --until-decided --progress new.jsonl -- ./solve.sh {question})"},

  {"agreement", "<file...>", "say how far judges agree with people, and which to use", false, R"(
Give a table with a column for each judge and person, a table with a row for each
rating, or a file for each side.

Examples:
  noisefloor agreement labelled.csv
  noisefloor agreement labelled.csv --judge-col v1 --judge-col v2 --label-col alice
  noisefloor agreement judges.json --labels people.json)"},

  {"read", "<run...>", "show how files are read, and save that reading as settings", false, R"(
Examples:
  noisefloor read results.jsonl
  noisefloor read old.jsonl new.jsonl -o noisefloor.toml
  noisefloor gate old.jsonl new.jsonl --margin 0.02 --settings noisefloor.toml)"},

  {"import", "<run...>", "write runs as one CSV table, which gives the same results as its sources", true, R"(

Examples:
  noisefloor import old=out/a new=out/b -o scores.csv
  noisefloor import judged.csv --to-label 100 -o sheet.csv
  noisefloor import base=1.csv,2.csv,3.csv --counts -o reference.csv
  noisefloor import earlier.csv --to-run 100 -o tasks.txt)"},

  {"open", "", "open the page in your browser"},
};
// clang-format on

}  // namespace noisefloor::commands
