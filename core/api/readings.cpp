#include "api/readings.hpp"

#include <algorithm>

#include "api/reading_order.hpp"
#include "api/trial_scores.hpp"
#include "read/assemble/gather.hpp"
#include "read/table/layout.hpp"

namespace noisefloor {
namespace {

/// Each trial reads the files again.
constexpr std::size_t most_trials = 80;
constexpr std::size_t most_questions_in_a_row = 5;
/// Of the ways to answer a question that comes after the first.
constexpr std::size_t most_later_choices = 8;

bool is_about_runs(const Problem& problem) {
  return is_one_of(problem.code.name(), {"choose_run", "unknown_run"});
}

/// Whether its choices say how to read the files, and do not waive a safeguard.
bool is_about_reading(const Problem& problem) {
  return !problem.choices.empty() &&
         (problem.code.severity() == Severity::question ||
          is_one_of(problem.code.name(),
                    {"unknown_column", "bad_score", "missing_id", "duplicate_answer"}));
}

bool sets(const Choice& choice, std::string_view option) {
  return std::ranges::contains(choice.settings(), option, &Setting::option);
}

Choice followed_by(Choice choice, const Choice& next) {
  // Other records have nothing to do with those that were tried first.
  if (choice.option == "records" && next.option == "records" &&
      !next.value.starts_with(choice.value))
    return next;
  for (const Setting& setting : next.settings()) {
    const auto known = std::ranges::find(choice.more, setting.option, &Setting::option);
    if (setting.option == choice.option) {
      choice.value = setting.value;
    } else if (known == choice.more.end()) {
      choice.more.push_back(setting);
    } else {
      known->value = setting.value;
    }
  }
  if (next.option == "model") return choice;  // its score is shown under the run's name
  const bool starts_with_value =
      next.value.starts_with(next.label.substr(0, next.label.find(' '))) ||
      next.value.ends_with(next.label);
  choice.label +=
      "; " +
      (starts_with_value ? next.label : lowercase(next.label.substr(0, 1)) + next.label.substr(1));
  return choice;
}

/// Tries choices out on a request's files.
class Trials {
 public:
  Trials(Workspace& workspace, const Request& request, Selection selection, bool is_of_table)
      : workspace_(workspace),
        request_(request),
        selection_(selection),
        is_of_table_(is_of_table) {}

  /// The whole readings that begin with the choice, or the error that stops them all.
  std::expected<WholeReadings, Problem> complete(const Choice& choice, std::size_t depth = 1) {
    const auto tried = try_out(choice);
    if (tried) return WholeReadings{{*tried}};
    const Problem& next = tried.error();
    if (are_runs_to_try(next)) return complete_each_run(choice, next, depth);
    if (!is_about_reading(next) || depth == most_questions_in_a_row) return std::unexpected(next);
    WholeReadings found;
    std::optional<Problem> failure;
    // A second input may call the column otherwise, and then its own likeliest is the one to try.
    const std::size_t others = request_.runs().size() > 1 ? 1 : 0;
    const std::size_t most = next.code == "unknown_column" ? others : most_later_choices;
    std::size_t place = 0;
    for (const Choice& answer :
         std::span(next.choices).first(std::min(next.choices.size(), most))) {
      if (is_spent() && !found.empty()) break;
      const Choice longer = followed_by(choice, answer);
      if (longer.settings() == choice.settings() || trials_ > 2 * most_trials) continue;
      auto whole = complete(longer, depth + 1);
      if (whole) add_readings(found, std::move(*whole), answer, place);
      if (!whole && !failure) failure = whole.error();
    }
    if (found.empty()) return std::unexpected(failure.value_or(next));
    return found;
  }

  /// Runs that are only numbered may as well be the repeats of one. Call it once their column is
  /// known.
  WholeReadings as_repeats(std::span<const Choice> runs, const std::optional<Choice>& earlier) {
    const std::string column = column_of_runs_;
    const auto is_numbered = [](const Choice& it) { return all_digits(it.value); };
    if (column.empty() || !std::ranges::all_of(runs, is_numbered)) return {};
    const Choice repeats{"sample_col", column, "Repeats, averaged over " + column};
    const auto tried = try_out(earlier ? followed_by(*earlier, repeats) : repeats);
    return tried ? WholeReadings{{*tried}} : WholeReadings{};
  }

  void find_column_of_runs() {
    Request request = request_;
    const auto inputs = workspace_.sources.inputs(request);
    for (const FoundRun& run :
         gather_all(workspace_.sources.recordings, inputs, columns_option(request))) {
      for (const auto& [role, column] : run.pieces.front().recording->columns.roles) {
        if (role == "model") column_of_runs_ = column;
      }
    }
  }

  [[nodiscard]] bool is_spent() const { return trials_ >= most_trials; }

  bool are_partial = false;  ///< some scores are of a table's first rows alone

 private:
  /// Whether the question is which one of a few runs is wanted. The first rows of a table may lack
  /// some, and a choice for each of many would bury the other readings.
  [[nodiscard]] bool are_runs_to_try(const Problem& question) const {
    return selection_ == Selection::one && question.code == "choose_run" &&
           question.choices.size() <= most_scored_runs &&
           !workspace_.sources.recordings.has_partial();
  }

  std::expected<WholeReadings, Problem> complete_each_run(const Choice& choice,
                                                          const Problem& question,
                                                          std::size_t depth) {
    WholeReadings found;
    std::optional<Problem> failure;
    std::size_t place = 0;
    for (const Choice& run : question.choices) {
      --trials_;  // the files are not read again to take another run from them
      auto whole = complete(followed_by(choice, run), depth);
      if (whole) add_readings(found, std::move(*whole), run, place);
      if (!whole && !failure) failure = whole.error();
      if (found.empty() && is_spent()) break;
    }
    if (found.empty()) return std::unexpected(failure.value_or(question));
    for (WholeReading& reading : found)
      reading.choice.label += formatted(", one of {}", counted(question.choices.size(), "run"));
    if (!sets(choice, "model_col")) {
      for (WholeReading& repeats : as_repeats(question.choices, choice))
        found.insert(found.begin(), std::move(repeats));
    }
    return found;
  }

  std::expected<Choice, Problem> try_out(Choice choice) {
    ++trials_;
    auto loaded = load(choice, selection_);
    if (!loaded && are_runs_to_try(loaded.error())) return std::unexpected(loaded.error());
    // Which runs to take is then another question than how to read them, and the first rows of a
    // table may be all of one run.
    if (!loaded &&
        (is_about_runs(loaded.error()) ||
         (loaded.error().code == "one_run" && workspace_.sources.recordings.has_partial()))) {
      loaded = load(choice, Selection::all);
      // Nor need they pair, if only one of them is wanted.
      if (!loaded && selection_ == Selection::one &&
          std::ranges::contains(loaded.error().choices, row_numbers, &Choice::value)) {
        Choice paired = choice;
        paired.more.push_back({"question_col", row_numbers});
        loaded = load(paired, Selection::all);
      }
    }
    if (!loaded) return std::unexpected(loaded.error());
    const bool is_partial = workspace_.sources.recordings.has_partial();
    if (const auto& runs = (*loaded)->scores.runs;
        runs.size() == 1 && !is_partial &&
        is_one_of(request_.operation(), {"leaderboard", "stability"}))
      return std::unexpected(Problem{
          "one_run", formatted("There is only one run, {}. A leaderboard needs two or more.",
                               quote(runs.front().name))});
    are_partial = are_partial || is_partial;
    for (const auto& [role, column] : (*loaded)->scores.runs.front().account.columns.roles) {
      if (role == "model") column_of_runs_ = column;
    }
    choice.gives = trial_scores(**loaded);
    const bool takes_a_run = std::ranges::contains(choice.more, "model", &Setting::option);
    choice.label =
        formatted("{}: {}{}", choice.label, takes_a_run ? choice.gives.front().run + " " : "",
                  scores_text(**loaded));
    return choice;
  }

  std::expected<const Estimand*, Problem> load(const Choice& choice, Selection selection) {
    Request request = with_settings(request_, choice.settings());
    try {
      return &workspace_.load_as_said(request, selection, is_of_table_);
    } catch (const InputError& error) {
      return std::unexpected(error.problem());
    }
  }

  Workspace& workspace_;
  const Request& request_;
  Selection selection_;
  bool is_of_table_;
  std::size_t trials_ = 0;
  std::string column_of_runs_;
};

/// Shows the score of each run that could be summarised.
Problem with_scores_of_runs(Trials trials, Problem question) {
  const std::span<const Choice> runs = question.choices;
  const auto scored = runs.first(std::min(runs.size(), most_scored_runs));
  const auto by_run = mapped(scored, [&](const Choice& run) {
    return Completed{&run, trials.complete(run).value_or(WholeReadings{{run}})};
  });
  std::vector<Choice> choices = best_first(by_run);
  // No run may be lost among the further readings of the others.
  std::ranges::copy_if(runs, std::back_inserter(choices), [&, listed = choices](const Choice& run) {
    return !std::ranges::contains(listed, run.value, &Choice::value);
  });
  for (const WholeReading& repeats : trials.as_repeats(runs, std::nullopt))
    choices.insert(choices.begin(), repeats.choice);
  question.choices = std::move(choices);
  return question;
}

/// Each of several inputs should be one run, so numbered runs in one may be its repeats.
Problem with_runs_as_repeats(Trials trials, Problem question) {
  const auto is_numbered = [](const Choice& it) { return all_digits(it.value); };
  if (!std::ranges::all_of(question.choices, is_numbered)) return question;
  trials.find_column_of_runs();
  for (const WholeReading& repeats : trials.as_repeats(question.choices, std::nullopt))
    question.choices.insert(question.choices.begin(), repeats.choice);
  return question;
}

}  // namespace

Request with_settings(Request request, std::span<const Setting> settings) {
  Json runs = request.runs();
  for (const auto& [option, text] : settings) {
    const Json value = text.empty() ? Json(true) : Json(text);
    request.set(option, value);
    const auto declared = std::ranges::find(all_options(), option, &Option::name);
    for (Json& run : runs) {
      if (declared->field.fold == columns_fold && run.contains("options") &&
          run["options"].is_object() && run["options"].value(option, Json()).is_null())
        run["options"][option] = value;
    }
  }
  request.set_runs(std::move(runs));
  return request;
}

Problem with_whole_readings(Workspace& workspace, const Request& request, Selection selection,
                            Problem question) {
  if (question.code == "choose_run" && selection == Selection::one)
    return with_scores_of_runs({workspace, request, selection, false}, std::move(question));
  if (question.code == "choose_run" && request.runs().size() > 1 && !question.choices.empty())
    return with_runs_as_repeats({workspace, request, selection, false}, std::move(question));
  if (question.code.severity() != Severity::question || is_about_runs(question) ||
      question.choices.empty())
    return question;
  Trials trials(workspace, request, selection, !question.preview.columns.empty());
  if (selection == Selection::one) question.choices = with_each_part_once(question.choices);
  std::vector<Completed> by_choice;
  std::vector<std::pair<const Choice*, Problem>> failures;
  for (const Choice& choice : question.choices) {
    if (trials.is_spent()) break;
    auto whole = trials.complete(choice);
    if (whole) {
      by_choice.push_back({&choice, std::move(*whole)});
    } else {
      failures.emplace_back(&choice, std::move(whole.error()));
    }
  }
  if (by_choice.empty()) return failures.empty() ? question : failures.front().second;
  // Of a file's lists or sheets, the results are most likely the longest.
  const bool is_of_parts = question.code == "choose_records" || question.code == "choose_sheet";
  if (is_of_parts) std::ranges::stable_sort(by_choice, std::greater{}, &Completed::questions);
  // To drop the likeliest reading in silence would leave only wrong ones to choose from.
  if (!failures.empty() && failures.front().first == question.choices.data() &&
      failures.front().second.code != "one_run" && !is_of_parts) {
    const auto& [choice, why] = failures.front();
    question.message +=
        formatted(" {} is not offered{}: {}", quote(choice->label),
                  why.line > 0 ? formatted(", because of line {}", why.line) : "", why.message);
  }
  if (trials.are_partial) question.message += " The scores shown are of the first rows only.";

  question.choices = best_first(by_choice);
  return question;
}

}  // namespace noisefloor
