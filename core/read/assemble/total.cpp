#include <algorithm>
#include <utility>

#include "read/assemble/steps.hpp"
#include "read/assemble/swe_bench.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t whole_swe_bench = 2294;

/// The ids by SWE-bench repository.
struct Census {
  std::array<std::vector<std::string>, swe_bench_repositories.size()> by_repository;
  std::vector<std::string> strangers;

  explicit Census(const Names& ids) {
    for (const std::string& id : ids.all()) {
      const auto found = std::ranges::find(swe_bench_repositories, repository_of(id));
      const auto index = static_cast<std::size_t>(found - swe_bench_repositories.begin());
      (index < by_repository.size() ? by_repository.at(index) : strangers).push_back(id);
    }
  }

  /// The first repository that has more ids than the benchmark has tasks.
  [[nodiscard]] std::optional<std::size_t> overflow(const KnownBenchmark& benchmark) const {
    for (std::size_t i = 0; i < by_repository.size(); ++i) {
      if (by_repository.at(i).size() > benchmark.sizes.at(i)) return i;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string overflow_text(const KnownBenchmark& benchmark, std::size_t i) const {
    return formatted("{} has {} from {}, but the runs name {}", benchmark.name,
                     counted(benchmark.sizes.at(i), "task"), swe_bench_repositories.at(i),
                     whole(by_repository.at(i).size()));
  }
};

void refuse_strangers(const Census& census, std::span<const FoundRun> runs, std::string_view name,
                      std::string_view advice) {
  if (census.strangers.empty()) return;
  const std::string& first = census.strangers.front();
  const std::vector<std::string> known(swe_bench_repositories.begin(),
                                       swe_bench_repositories.end());
  const std::string_view near = nearest(first.substr(0, first.rfind('-')), known);
  refuse_id(
      runs, first, "unknown_task",
      formatted("{} cannot be in {}, whose ids look like {}-12345.{}", quote_some(census.strangers),
                name, near.empty() ? known.front() : near, advice));
}

Extent extent_of(const KnownBenchmark& benchmark, const Census& census,
                 std::span<const FoundRun> runs, TotalSource source) {
  refuse_strangers(census, runs, benchmark.name, "");
  if (const auto full = census.overflow(benchmark)) {
    const auto& ids = census.by_repository.at(*full);
    refuse_id(runs, ids.back(), "too_many_ids",
              formatted("{}: {}. Is an id mistyped, or is this another benchmark?",
                        census.overflow_text(benchmark, *full), quote_some(ids)));
  }
  Extent extent{{source, std::string(benchmark.name)}};
  for (std::size_t i = 0; i < benchmark.sizes.size(); ++i) {
    extent.unnamed.push_back({std::string(swe_bench_repositories.at(i)),
                              benchmark.sizes.at(i) - census.by_repository.at(i).size()});
  }
  return extent;
}

/// A list's own total binds. That of a file which has its failures too only helps, if it can be
/// true.
std::optional<std::size_t> stated_total(std::span<const FoundRun> runs, std::size_t named,
                                        std::optional<std::size_t> given) {
  std::optional<std::size_t> hint;
  for (const FoundRun& run : runs) {
    for (const Piece& piece : run.pieces) {
      const auto total = piece.run->stated_total;
      if (!total) continue;
      if (!needs_total(run)) {
        if (*total >= named) hint = std::max(hint, total);
      } else if (given.value_or(*total) == *total) {
        given = total;
      } else {
        refuse({.code = "totals_differ",
                .message =
                    formatted("It states a total of {}, but the total is otherwise {}. If the runs "
                              "covered different tasks, give each its own list.",
                              whole(*total), whole(given.value_or(0))),
                .file = piece.recording->file,
                .options = {{"tasks_a"}, {"tasks_b"}}});
      }
    }
  }
  return given ? given : hint;
}

void check_given_total(const ReadOptions& options, std::size_t total, std::string_view source) {
  if (options.total.value_or(total) == total) return;
  refuse_option("total",
                formatted("The total is given as {}, but {} has {}. Leave one of them out.",
                          whole(options.total.value_or(0)), source, counted(total, "task")),
                "totals_differ");
}

/// For runs that fit no built-in benchmark together. If each fits one alone, they may well be of
/// two, and whichever had more tasks would seem to win.
void refuse_mixed_benchmarks(const Census& census, std::span<const FoundRun> runs) {
  const auto fits_alone = [](const FoundRun& run) {
    if (run.pieces.size() > 1) return false;
    const Census own(run.pieces.front().recording->questions);
    return std::ranges::any_of(known_benchmarks,
                               [&](const KnownBenchmark& it) { return !own.overflow(it); });
  };
  if (!std::ranges::all_of(runs, fits_alone)) return;
  std::string message = "These runs may not be of one benchmark.";
  for (const KnownBenchmark& benchmark : known_benchmarks) {
    if (const auto full = census.overflow(benchmark))
      message += formatted(" {}.", census.overflow_text(benchmark, *full));
  }
  refuse(
      {.code = "too_many_ids",
       .message = message + " If they are, correct any mistyped id, or give its total.",
       .choices = {{"total", std::to_string(whole_swe_bench),
                    formatted("They are of the whole of SWE-bench ({})", whole(whole_swe_bench))}},
       .options = {{"total"}}});
}

Extent ask_for_total(const Census& census, bool is_swe_bench) {
  Note note{"total_needed",
            "How many tasks were there? A list of resolved tasks does not say, and the rates and "
            "the interval depend on it. Give the total or the list of tasks.",
            {},
            {{"total"}, {"tasks"}}};
  for (const KnownBenchmark& benchmark : known_benchmarks) {
    if (!is_swe_bench) break;
    if (const auto full = census.overflow(benchmark)) {
      note.message += formatted(" {}.", census.overflow_text(benchmark, *full));
    } else {
      note.choices.push_back({"benchmark", std::string(benchmark.id),
                              formatted("{} ({})", benchmark.name, benchmark.total)});
    }
  }
  return {.total = {}, .is_known = false, .notes = {note}};
}

}  // namespace

const KnownBenchmark& benchmark_called(const std::string& id) {
  Problem problem{.code = "unknown_benchmark",
                  .message = formatted("There is no benchmark {}. For any other than these, give "
                                       "its total.",
                                       quote(id)),
                  .field = "benchmark"};
  for (const KnownBenchmark& benchmark : known_benchmarks) {
    if (benchmark.id == id) return benchmark;
    problem.choices.push_back(
        {"benchmark", std::string(benchmark.id), std::string(benchmark.name)});
  }
  refuse(problem);
}

bool needs_total(const FoundRun& run) {
  return !run.attempted && std::ranges::any_of(run.pieces, [](const Piece& piece) {
    return piece.run->unlisted_failures > 0;
  });
}

void refuse_id(std::span<const FoundRun> runs, std::string_view id, Code code, std::string message,
               std::vector<Choice> choices) {
  Problem problem{.code = code, .message = std::move(message), .choices = std::move(choices)};
  for (const FoundRun& run : runs) {
    for (const Piece& piece : run.pieces) {
      const Index question = piece.recording->questions.find(id);
      if (question == none || piece.run->measures.empty()) continue;
      const auto& rows = piece.run->measures.front().rows;
      const auto row = std::ranges::find(rows, question, &Row::question);
      problem.file = piece.recording->file;
      problem.line = row == rows.end() ? 0 : row->line;
      refuse(problem);
    }
  }
  refuse(problem);
}

Extent find_extent(const Names& ids, std::span<const FoundRun> runs, const ReadOptions& options) {
  if (!options.benchmark.empty()) {
    const KnownBenchmark& benchmark = benchmark_called(options.benchmark);
    check_given_total(options, benchmark.total, benchmark.name);
    stated_total(runs, ids.size(), benchmark.total);
    return extent_of(benchmark, Census(ids), runs, TotalSource::benchmark);
  }
  if (options.tasks) {
    check_given_total(options, ids.size(), "the list of tasks");
    return {{TotalSource::task_list}};
  }
  const auto total = stated_total(runs, ids.size(), options.total);
  if (total && *total < ids.size()) {
    refuse_option("total",
                  formatted("The runs name {} different tasks between them, more than the total "
                            "of {}. Is the total too low, or an id mistyped?",
                            whole(ids.size()), whole(*total)),
                  "too_many_ids");
  }
  const bool any_needs_it = std::ranges::any_of(runs, needs_total);
  if (!total && !any_needs_it) return {};

  // A few strangers among SWE-bench's ids are likelier slips than a sign of another benchmark.
  const Census census(ids);
  const bool is_swe_bench = ids.size() > 0 && 5 * census.strangers.size() <= ids.size();
  std::vector<const KnownBenchmark*> fitting;
  for (const KnownBenchmark& benchmark : known_benchmarks) {
    if (is_swe_bench && !census.overflow(benchmark) &&
        total.value_or(benchmark.total) == benchmark.total) {
      fitting.push_back(&benchmark);
    }
  }
  if (!fitting.empty() && !total) {
    refuse_strangers(census, runs, "SWE-bench", " If this is another benchmark, give its total.");
  }
  if (fitting.size() == 1 && census.strangers.empty()) {
    Extent extent = extent_of(*fitting.front(), census, runs, TotalSource::assumed_benchmark);
    extent.notes.push_back(
        {"benchmark_assumed",
         formatted("The ids fit {} ({} tasks){}, so it is assumed.", fitting.front()->name,
                   fitting.front()->total, total ? "" : " and no other built-in benchmark")});
    return extent;
  }
  if (!total && is_swe_bench && fitting.empty()) refuse_mixed_benchmarks(census, runs);
  if (!total) return ask_for_total(census, is_swe_bench);
  Extent extent{.total = {options.total ? TotalSource::option : TotalSource::file},
                .unnamed = {{"", *total - ids.size()}}};
  if (!fitting.empty()) {
    extent.notes.push_back(
        {"odd_ids", formatted("Unlike the other ids, {} cannot be in {}. Check for a slip.",
                              quote_some(census.strangers), fitting.front()->name)});
  }
  return extent;
}

}  // namespace noisefloor
