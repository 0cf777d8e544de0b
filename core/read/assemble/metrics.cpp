#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "read/assemble/steps.hpp"

namespace noisefloor {
namespace {

/// Its benchmarks are checked against each other, and shown even if they are unlike.
bool is_suite(const Scores& scores, const ReadOptions& options) {
  return options.is_suite && scores.benchmarks.size() > 1;
}

std::vector<Choice> direction_choices() {
  return {{"score_direction", "higher", "Higher is better"},
          {"score_direction", "lower", "Lower is better"}};
}

/// Two tables whose scores' names say that they measure different things, as "f1" and "bleu" do, or
/// "score" and "error_rate". Runs of several benchmarks may have a metric for each.
void check_named_alike(const Scores& scores, const ReadOptions& options) {
  std::map<std::string_view, std::vector<Part>> by_benchmark;
  for (const Run& run : scores.runs) {
    for (const Part& part : run.answers().parts) {
      if (part.recording->columns.pinned.empty() || !part.measure->facets.empty()) continue;
      by_benchmark[scores.benchmarks.size() > 1 ? file_name(part.recording->file) : ""].push_back(
          part);
    }
  }
  const auto column_of = [](const Part& part) {
    const auto& pinned = part.recording->columns.pinned;
    const auto found = std::ranges::find(pinned, "score_col", &Setting::option);
    return quote(found == pinned.end() ? "its score" : found->value);
  };
  for (const auto& [benchmark, parts] : by_benchmark) {
    const auto first_where = [&](const auto& condition) {
      return std::ranges::find_if(parts, [&](const Part& it) { return condition(*it.measure); });
    };
    auto one = first_where([](const Measure& it) { return it.is_higher_by_name; });
    auto other = first_where([](const Measure& it) { return it.lower_is_better == true; });
    const bool are_opposed = one != parts.end() && other != parts.end();
    if (!are_opposed) {
      one = first_where([](const Measure& it) { return !it.kind_by_name.empty(); });
      if (one == parts.end()) continue;
      other = first_where([&](const Measure& it) {
        return !is_one_of(it.kind_by_name, {"", one->measure->kind_by_name});
      });
    }
    if (other == parts.end() ||
        (options.ignore_conflicts && (!are_opposed || options.lower_is_better)))
      continue;
    Problem problem{
        .code = "grading_conflict",
        .message =
            formatted("Its score is {}, and that of {} is {}{}. Give runs that were scored alike.",
                      column_of(*other), quote(file_name(one->recording->file)), column_of(*one),
                      are_opposed ? ": one is better when lower, and one when higher" : ""),
        .file = other->recording->file};
    if (!are_opposed) problem.choices = {{"ignore_conflicts", "", "They are one metric"}};
    refuse(problem);
  }
}

std::optional<Problem> why_undirected(const std::vector<Part>& parts) {
  const auto open = std::ranges::find_if(parts, [](const Part& it) {
    return !it.measure->undirected.empty() && !it.measure->lower_is_better;
  });
  if (open == parts.end()) return std::nullopt;
  return direction_question(open->measure->undirected, *open->recording);
}

bool find_direction(const Scores& scores, const ReadOptions& options) {
  if (options.lower_is_better) return *options.lower_is_better;
  std::optional<bool> lower;
  for (const Run& run : scores.runs) {
    for (const auto& [recording, measure] : run.answers().parts) {
      if (!measure->lower_is_better) continue;
      if (lower && lower != measure->lower_is_better && !is_suite(scores, options)) {
        refuse({.code = "directions_differ",
                .message = "It disagrees with another file on whether a higher score is better. "
                           "Which is it?",
                .file = recording->file,
                .choices = direction_choices()});
      }
      lower = measure->lower_is_better;
    }
  }
  return lower.value_or(false);
}

/// What some whole columns of scores show of their scale.
struct Scale {
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  bool is_graded = false;
  bool is_cost = false;
  std::optional<Range> stated{};

  [[gnu::noinline]] void add(const Measure& measure) {
    is_cost |= measure.is_cost;
    for (const Row& row : measure.rows) {
      least = std::min(least, row.score);
      most = std::max(most, row.score);
      is_graded |= row.score != 0 && row.score != 1;
    }
    if (const auto& own = measure.graded_range)
      stated = {std::min(own->low, stated.value_or(*own).low),
                std::max(own->high, stated.value_or(*own).high)};
  }

  [[nodiscard]] Metric metric(std::string name, std::optional<Range> given) const {
    const Range range = given.value_or(stated.value_or(Range{0, 1}));
    if (is_cost && is_graded) return {.name = std::move(name), .range = given, .is_cost = true};
    const bool holds =
        given || (least >= range.low && most <= range.high && std::isfinite(range.width()));
    const bool is_pass_fail = !is_graded && !stated && range == Range{0, 1};
    return {std::move(name), is_pass_fail ? MetricKind::pass_fail : MetricKind::graded,
            holds ? std::optional(range) : std::nullopt};
  }
};

/// Runs that were not picked stand in the same column, and show its scale too. A wide table's
/// other columns may hold anything, so they count only if the picked ones never vary.
Scale scale_of(const std::vector<Part>& parts) {
  Scale scale;
  std::set<const Measure*> seen;
  for (const Part& part : parts) {
    if (seen.insert(part.measure).second) scale.add(*part.measure);
  }
  const bool is_constant = scale.least >= scale.most;
  std::set<const Recording*> files;
  for (const auto& [recording, picked] : parts) {
    if (!files.insert(recording.get()).second || (recording->runs_are_columns && !is_constant))
      continue;
    Scale wider = scale;
    bool has_pass_fail_column = false;
    for (const RecordedRun& run : recording->runs) {
      const auto other = std::ranges::find(run.measures, picked->facets, &Measure::facets);
      if (other == run.measures.end() || seen.contains(&*other)) continue;
      wider.add(*other);
      if (Scale own; recording->runs_are_columns) {
        own.add(*other);
        has_pass_fail_column |= !own.is_graded && own.least < own.most;
      }
    }
    if (!has_pass_fail_column) scale = wider;
  }
  return scale;
}

void check_range(const Run& run, Range range) {
  if ((run.is<Count>() || run.account.attempted != Attempted::recorded) && range != Range{0, 1}) {
    const auto is_unlisted = [](const Answer& answer) { return answer.status == Status::unlisted; };
    if (run.account.attempted != Attempted::listed ||
        std::ranges::any_of(run.answers().all, is_unlisted))
      refuse_option("score_range",
                    formatted("{} holds passes and failures, so its scores run from 0 to 1.",
                              quote(run.name)));
  }
  for (const auto& [recording, measure] : run.answers().parts) {
    for (const auto& [question, line, score] : measure->rows) {
      if (score >= range.low && score <= range.high) continue;
      recording->refuse_at(line, "score_out_of_range",
                           formatted("The score {} is outside the range given, {} to {}.",
                                     exact(score), exact(range.low), exact(range.high)));
    }
  }
}

/// Judges write −1, or such as −999, for an answer that they could not score.
void check_stand_ins(const std::vector<Part>& parts, const Scale& scale) {
  constexpr std::array stand_ins{-1.0, -9.0, -99.0, -100.0, -999.0, -1000.0, -9999.0};
  const double least = scale.least;
  if (!std::ranges::contains(stand_ins, least) || scale.most <= 0) return;
  bool has_lower_scores = false;
  bool has_more_than_signs = false;
  for (const Part& part : parts) {
    for (const Row& row : part.measure->rows) {
      has_lower_scores |= row.score < 0 && row.score != least;
      has_more_than_signs |= std::abs(row.score) != -least;
    }
  }
  for (const auto& [recording, measure] : parts) {
    const auto row = std::ranges::find(measure->rows, least, &Row::score);
    if (has_lower_scores || !has_more_than_signs || row == measure->rows.end()) continue;
    refuse({.code = "choose_unscored",
            .message = formatted("Does −{} mean that there is no score? No other score is below 0.",
                                 -least),
            .file = recording->file,
            .line = row->line,
            .choices = {{"unscored", exact(least), "It is no score"},
                        {"score_range", formatted("{}:{}", least, std::max(1.0, scale.most)),
                         "It is the lowest score"}}});
  }
}

/// One run or task in fractions and another in percent would be compared or averaged as they stand.
void check_like_scales(const std::vector<Part>& parts, const Scale& all) {
  if (all.most <= 10 || all.most > 100 || all.least < 0 || all.is_cost) return;
  const Part* small = nullptr;
  const Part* large = nullptr;
  for (const Part& part : parts) {
    Scale own;
    own.add(*part.measure);
    if (own.most > 0 && own.most <= 1 && part.measure->rows.size() > 1) small = &part;
    if (own.most > 10) large = &part;
  }
  if (small == nullptr || large == nullptr) return;
  const bool is_one_file = small->recording == large->recording;
  refuse({.code = "scales_differ",
          .message = formatted(
              "{} at most 1, and {} reach {}. Are they on one scale?",
              is_one_file
                  ? "The scores of one run are"
                  : formatted("The scores in {} are", quote(file_name(small->recording->file))),
              is_one_file ? "those of another" : "those in this file", exact(all.most)),
          .file = large->recording->file,
          .choices = {{"percentages", "", "No: the larger are percentages"},
                      {"score_range", "0:100", "Yes: all are out of 100"}}});
}

/// So would one file of passes and failures and another of ratings, or one of ratings out of 5 and
/// another out of 10. `lower_top` is 1 or 5.
void check_like_ratings(const std::vector<Part>& parts, const Scale& all, int lower_top) {
  const double well_above = lower_top + 1;
  if (all.most <= well_above || all.most > 10 || all.least < 0 || all.is_cost) return;
  const auto is_small = [&](const Part& part) {
    const auto& rows = part.measure->rows;
    const auto fits = [&](const Row& it) {
      return it.score <= lower_top && (lower_top == 1 || it.score == std::floor(it.score));
    };
    return rows.size() >= 10 && std::ranges::all_of(rows, fits) &&
           (lower_top == 1 || std::ranges::contains(rows, lower_top, &Row::score));
  };
  const auto is_large = [&](const Part& part) {
    const auto& rows = part.measure->rows;
    const auto above =
        std::ranges::count_if(rows, [&](const Row& it) { return it.score > well_above; });
    return (lower_top == 1 ? 2 : 5) * above > std::ssize(rows);
  };
  const auto small = std::ranges::find_if(parts, is_small);
  const auto large = std::ranges::find_if(parts, is_large);
  if (small == parts.end() || large == parts.end() || small->recording == large->recording) return;
  const int top = all.most <= 5 ? 5 : 10;
  refuse(
      {.code = "scales_differ",
       .message = formatted("The scores in {} are at most {}, and those in this file reach {}. Are "
                            "they on one scale? If not, they cannot be compared.",
                            quote(file_name(small->recording->file)), lower_top, exact(all.most)),
       .file = large->recording->file,
       .choices = {
           {"score_range", formatted("0:{}", top), formatted("Yes: all are out of {}", top)}}});
}

/// A table may say what its scores are out of, as "4/5" or an export's range does.
void check_stated_tops(const std::vector<Part>& parts) {
  const auto states_top = [](const Part& it) {
    return !it.recording->columns.roles.empty() && it.measure->graded_range &&
           std::isfinite(it.measure->graded_range->high);
  };
  const auto first = std::ranges::find_if(parts, states_top);
  if (first == parts.end()) return;
  const double top = first->measure->graded_range->high;
  for (const Part& part : parts) {
    Scale own;
    own.add(*part.measure);
    const double other = states_top(part) ? own.stated->high : std::max(top, own.most);
    if (other == top) continue;
    refuse(
        {.code = "scales_differ",
         .message = formatted(
             "The scores in {} are out of {}, and those in this file {} {}. Put them on one scale.",
             quote(file_name(first->recording->file)), exact(top),
             states_top(part) ? "are out of" : "reach", exact(other)),
         .file = part.recording->file,
         .options = {{"score_range", "LOW:HIGH"}}});
  }
}

/// For each other metric that scores the very same answers in every part, its measure in each.
std::map<std::string, std::vector<Part>> other_metrics(const std::vector<Part>& parts) {
  std::set<const Recording*> files;
  std::map<const Measure*, const RecordedRun*> run_of;
  std::map<std::string, std::vector<Part>> found;
  for (const auto& [recording, picked] : parts) {
    if (files.insert(recording.get()).second) {
      for (const RecordedRun& run : recording->runs)
        for (const Measure& measure : run.measures) run_of.emplace(&measure, &run);
    }
    const auto run = run_of.find(picked);
    if (run == run_of.end()) continue;
    for (const Measure& other : run->second->measures) {
      if (&other != picked && !other.refusal && other.formula == Formula::mean &&
          std::ranges::equal(other.rows, picked->rows, {}, &Row::question, &Row::question))
        found[other.name()].push_back({recording, &other});
    }
  }
  std::erase_if(found, [&](const auto& entry) { return entry.second.size() != parts.size(); });
  return found;
}

}  // namespace

Problem direction_question(const std::string& metric, const Recording& recording) {
  return {.code = "choose_direction",
          .message = formatted("Is a higher {} better, or a lower?", quote(metric)),
          .file = recording.file,
          .field = "score_direction",
          .choices = direction_choices()};
}

void infer_metric(Scores& scores, const ReadOptions& options) {
  std::vector<Part> parts;
  for (const Run& run : scores.runs) {
    parts.insert(parts.end(), run.answers().parts.begin(), run.answers().parts.end());
    if (options.range) check_range(run, *options.range);
  }
  check_named_alike(scores, options);
  if (!options.lower_is_better) scores.why_undirected = why_undirected(parts);
  const Scale scale = scale_of(parts);
  if (!options.range && scores.benchmarks.size() < 2 && !options.is_suite) check_stated_tops(parts);
  if (!options.range && !std::ranges::all_of(parts, [](const Part& it) {
        return it.recording->is_export || it.measure->formula != Formula::mean;
      })) {
    check_stand_ins(parts, scale);
    // In a suite, only files of one benchmark have to be alike.
    std::map<std::string_view, std::vector<Part>> groups;
    for (const Part& part : parts) {
      const Recording& file = *part.recording;
      const std::string_view own =
          file.task.empty() && !file.has_benchmarks ? file_name(file.file) : file.task;
      groups[is_suite(scores, options) ? own : ""].push_back(part);
    }
    for (const auto& [name, group] : groups) {
      const Scale own = groups.size() == 1 ? scale : scale_of(group);
      check_like_scales(group, own);
      for (const int lower_top : {1, 5}) check_like_ratings(group, own, lower_top);
    }
  }
  scores.metric = scale.metric(scores.runs.front().account.metric, options.range);
  scores.metric.lower_is_better = find_direction(scores, options);

  for (const auto& [name, measures] : other_metrics(parts)) {
    scores.other_metrics.push_back(scale_of(measures).metric(name, {}));
    scores.other_metrics.back().lower_is_better = measures.front().measure->lower_is_better == true;
  }
}

}  // namespace noisefloor
