// The order of a proposal's steps, and those that go by names alone.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/propose/row_labels.hpp"
#include "read/propose/worked_choices.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t longest_id_beside_prose = 80;

}  // namespace

AnswersProposer::AnswersProposer(const Preview& table, const Columns& named)
    : table_(table), named_(named), columns_(table) {}

Proposed<Layout> AnswersProposer::propose() {
  using Self = AnswersProposer;
  for (const auto step : {&Self::take_named_columns, &Self::find_judges, &Self::take_usual_columns,
                          &Self::take_exported_columns, &Self::take_metric_columns,
                          &Self::complete_pair, &Self::find_labels, &Self::find_transposed,
                          &Self::find_score, &Self::check_duplicates, &Self::check_verdict_words,
                          &Self::doubt_tallies, &Self::find_ids, &Self::doubt_parts_of_answers,
                          &Self::find_structure, &Self::doubt_training_rows, &Self::check_extras}) {
    if (Question question = (this->*step)()) return std::unexpected(std::move(*question));
  }
  describe_score();
  prepare_to_pick_rows();
  take_side_columns();
  for (const std::size_t column : columns_.free()) {
    if (!columns_.is_row_label(column) && !columns_.plain[column].empty() &&
        columns_.plain[column] != file_column)
      layout_.unused.push_back(table_.columns[column]);
  }
  if (!layout_.runs.empty() && !layout_.unused.empty()) {
    layout_.notes.push_back(
        {"columns_skipped", formatted("Not read as runs: {}.", quote_some(layout_.unused))});
  }
  return layout_;
}

ColumnIndexes AnswersProposer::called(std::string_view name) const {
  const std::string_view own = name == unnamed_column ? "" : name;
  auto found = columns_.where([&](std::size_t column) { return table_.columns[column] == own; });
  if (own.empty()) found.resize(std::min<std::size_t>(found.size(), name.empty() ? 0 : 1));
  if (!found.empty() || own.empty() || name.contains('.')) return found;
  const std::string plain = plain_column_name(name);
  return columns_.where([&](std::size_t column) { return columns_.plain[column] == plain; });
}

ColumnIndexes AnswersProposer::columns_of(std::initializer_list<Role> roles) const {
  ColumnIndexes all;
  for (const Role role : roles) all = with(std::move(all), layout_[role].columns);
  return all;
}

bool AnswersProposer::is_said(Role role) const {
  const ColumnOption* option = option_of(role);
  return option != nullptr && !(named_.*option->column).empty();
}

void AnswersProposer::take_as(ColumnIndexes& into, const ColumnIndexes& columns) {
  for (const std::size_t column : columns) columns_.taken[column] = true;
  into = with(std::move(into), columns);
}

Problem AnswersProposer::ask(std::string message, std::vector<Choice> choices, Code code) const {
  Problem problem = column_question(table_, Role::score, {}, code, std::move(message));
  problem.choices = std::move(choices);
  return problem;
}

AnswersProposer::Question AnswersProposer::check_duplicates() {
  Names seen;
  for (const std::size_t column : columns_.free()) seen.intern(table_.columns[column]);
  for (const std::size_t column :
       columns_.where([&](std::size_t it) { return columns_.taken[it]; })) {
    const std::string& name = table_.columns[column];
    if (const Index known = seen.size(); seen.intern(name) < known && !name.empty())
      return Problem{"duplicate_column",
                     formatted("Two columns are called {}. Rename or remove one.", quote(name))};
  }
  return std::nullopt;
}

AnswersProposer::Question AnswersProposer::take_named_columns() {
  for (std::size_t index = 0; index < layout_.roles.size(); ++index) {
    const auto role = static_cast<Role>(index);
    if (!is_said(role)) continue;
    const std::string& names = named_.*option_of(role)->column;
    if (names == no_column ||
        (role == Role::question && is_one_of(names, {row_numbers, column_headers})))
      continue;
    if (Question question = take_named(role, names)) return question;
  }
  return std::nullopt;
}

/// All the columns, with those that could well have the role in front.
ColumnIndexes AnswersProposer::likeliest_first(Role role) const {
  ColumnIndexes all = columns_.where([](std::size_t) { return true; });
  const std::vector<Candidate> scores =
      role == Role::score ? candidates_in(columns_, true) : std::vector<Candidate>{};
  std::ranges::stable_sort(all, {}, [&](std::size_t it) {
    return std::pair(
        std::ranges::find(scores, ColumnIndexes{it}, &Candidate::columns) - scores.begin(),
        fit(columns_.plain[it], role) == Fit::no);
  });
  return all;
}

AnswersProposer::Question AnswersProposer::take_named(Role role, std::string_view names) {
  if (called(names).empty() && names.contains('|')) {
    const auto rivals = split(names, '|');
    const auto found = std::ranges::find_if(rivals, [&](auto it) {
      return !called(it).empty() || !called(it.substr(0, it.find_first_of(",/"))).empty();
    });
    names = found == rivals.end() ? rivals.front() : *found;
  }
  if (role == Role::score && named_.is_ratio && names.contains('/')) {
    layout_.is_ratio = true;
    const auto parts = split(names, '/');
    Question question = take_named(Role::score, trim(parts[0]));
    if (!question) question = take_named(Role::answer_weight, trim(parts[1]));
    // A single column is no answer to what was asked.
    if (question) question->choices = error_rate_choices(columns_);
    return question;
  }
  const bool is_one = !called(names).empty();
  if (const auto parts = split(names, '/');
      role == Role::score && !is_one && parts.size() == 2 && !names.contains(',')) {
    const Question question = take_named(Role::successes, parts[0]);
    return question ? question : take_named(Role::trials, parts[1]);
  }
  layout_[role].joined = !is_one && names.contains(',');
  layout_[role].set_by = SetBy::user;
  for (const std::string_view name : is_one ? std::vector{names} : split(names, ',')) {
    const auto found = called(trim(name));
    if (found.empty()) {
      const std::string_view near = nearest(name, table_.columns);
      return column_question(table_, role, likeliest_first(role), "unknown_column",
                             formatted("There is no column {}.{} The columns are {}.", quote(name),
                                       near.empty() ? "" : " Did you mean " + quote(near) + "?",
                                       quote_some(table_.columns, 40)));
    }
    take_as(role == Role::score && layout_[role].joined ? layout_.runs : layout_[role].columns,
            found);
  }
  return std::nullopt;
}

AnswersProposer::Question AnswersProposer::take_usual_columns() {
  for (auto role = Role::question; role < Role::benchmark;
       role = static_cast<Role>(std::to_underlying(role) + 1)) {
    if (!is_said(role) && (role < Role::score || role > Role::trials)) take_usual(role);
  }
  take_benchmark();
  take_seed();
  if (layout_.runs.empty() || group_by(table_, layout_[Role::model].columns).groups < 2)
    return std::nullopt;
  return column_question(
      table_, Role::score, layout_.runs, "does_not_fit",
      formatted(
          "{} names the runs, so the columns {} cannot be a run each. Which of them is the score?",
          quote(names_of(table_, layout_[Role::model].columns)),
          quote(names_of(table_, layout_.runs))));
}

void AnswersProposer::take_usual(Role role) {
  ColumnIndexes found = columns_.fitting(role);
  // A weak name for the sample is safe to use beside a strong one, as in seed × epoch.
  if (found.empty() || role == Role::repeat) found = with(found, columns_.fitting(role, Fit::weak));

  const ColumnIndexes all = found;
  const auto is_id = [&](std::size_t column) { return columns_.plain[column] == "id"; };
  const auto has_named_verdict = [&] {
    return !columns_
                .where([&](std::size_t it) {
                  return columns_.meanings[it] == Meaning::metric &&
                         columns_.values[it].is_pass_fail();
                })
                .empty();
  };
  const auto has_replies = [&] {
    return !columns_
                .free_where([&](std::size_t it) {
                  return fit(columns_.plain[it], Role::answer_text) != Fit::no &&
                         !columns_.values[it].holds_scores();
                })
                .empty();
  };
  const auto has_varying_text = [&] {
    return std::ranges::any_of(columns_.fitting(Role::question_text),
                               [&](std::size_t it) { return columns_.groups_in(it) > 1; });
  };
  std::erase_if(found, [&](std::size_t column) {
    // Beside an id, the question's text and name are no rivals, and nor are the ids of nested
    // things.
    if (role == Role::question) {
      const bool has_id =
          std::ranges::any_of(all, is_id) || (table_.columns[0] == key_column && all.size() > 1);
      const auto is_prose = [&](std::size_t it) {
        return table_.rows.front()[it].size() > longest_id_beside_prose;
      };
      // One prompt may give the instructions for every question.
      const bool is_instruction = columns_.plain[column] == "prompt" &&
                                  columns_.groups_in(column) == 1 && has_varying_text();
      return (has_id && vocabulary::question_wordings.has(columns_.plain[column])) ||
             is_instruction || (is_prose(column) && !std::ranges::all_of(all, is_prose)) ||
             std::ranges::any_of(all, [&](std::size_t it) {
               return columns_.depth_of(it) < columns_.depth_of(column);
             });
    }
    // A "run_id" of its own on each row is that of one call, where no row could be a whole run.
    if (role == Role::model &&
        (fit(columns_.plain[column], role) == Fit::weak || columns_.plain[column] == "run_name") &&
        table_.rows.size() >= many_runs && columns_.groups_in(column) == table_.rows.size() &&
        (layout_.has(Role::question) ? group_by(table_, layout_[Role::question].columns).is_unique()
                                     : has_named_verdict() || has_replies()))
      return true;
    // Beside predictions, a subject with one row is a patient or a user, and no run.
    if (role == Role::model && vocabulary::unsure_models.has(columns_.plain[column]) &&
        !layout_.has(Role::question) && columns_.groups_in(column) == table_.rows.size() &&
        std::ranges::contains(columns_.meanings, Meaning::answer))
      return true;
    // Beside "expected_agent", the agent is a router's answer.
    if (role == Role::model &&
        std::ranges::contains(columns_.plain, "expected_" + columns_.plain[column]))
      return true;
    // Fractions under "scores.agent" name no agent.
    const ColumnProfile& values = columns_.values[column];
    if (role == Role::model && columns_.depth_of(column) > 0 && values.scores == values.filled &&
        values.is_rate() && !values.is_whole)
      return true;
    // A column called "agent" or "system" that has one score for each question is a run of a wide
    // table.
    return role == Role::model && values.scores > 0 && values.holds_scores() &&
           !layout_.has(Role::score) && columns_.fitting(Role::score).empty() &&
           layout_.has(Role::question) && (values.is_rate() || !values.is_constant()) &&
           group_by(table_, layout_[Role::question].columns).is_unique();
  });
  take(role, found);
  layout_[role].joined = role == Role::repeat;
}

/// The column is a tag too, unless an export has its tags apart.
void AnswersProposer::take_benchmark() {
  const auto fits = [&](Role role) {
    return columns_.where(
        [&](std::size_t it) { return fit(columns_.plain[it], role) == Fit::strong; });
  };
  ColumnIndexes& tags = layout_[Role::tag].columns;
  const bool is_export = layout_.has(Role::version);
  if (is_said(Role::benchmark)) {
    if (named_.tag.empty() && !is_export) tags = with(tags, layout_[Role::benchmark].columns);
  } else if (const ColumnIndexes found = fits(Role::benchmark);
             !found.empty() && found != layout_[Role::question].columns &&
             found != layout_[Role::model].columns) {
    take(Role::benchmark, {found.front()});
    if (is_export) std::erase(tags, found.front());
  }
  if (!is_export) return;
  take(Role::benchmark_weight, fits(Role::benchmark_weight));
  take(Role::whole_repeat, fits(Role::whole_repeat));
}

/// A seed also tells a question's answers apart, as any number of a repeat does.
void AnswersProposer::take_seed() {
  ColumnIndexes& samples = layout_[Role::repeat].columns;
  if (!is_said(Role::seed)) {
    const ColumnIndexes found = columns_.where([&](std::size_t it) {
      const bool is_free =
          !columns_.taken[it] || (named_.sample.empty() && std::ranges::contains(samples, it));
      return is_free && fit(columns_.plain[it], Role::seed) == Fit::strong;
    });
    take(Role::seed, found);
    layout_[Role::seed].joined = true;
  }
  for (const std::size_t column : columns_of({Role::seed, Role::whole_repeat})) {
    if (!std::ranges::contains(samples, column)) samples.push_back(column);
    layout_[Role::repeat].joined = true;
  }
}

}  // namespace noisefloor
