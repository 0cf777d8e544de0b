// Which columns hold labels, costs, errors and texts.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/table/failed_calls.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// The rest of a name that has one of these words in it, as "a" is of "human_score_a".
std::optional<std::string> rest_of(std::string_view plain, const Words& words) {
  std::string rest;
  bool is_found = false;
  for (const std::string_view word : words_of(plain)) {
    is_found = is_found || words.has(word);
    if (!words.has(word) && !vocabulary::label_fillers.has(word)) rest += word;
  }
  return is_found ? std::optional(rest) : std::nullopt;
}

/// "llm_calls" counts something, and "llm_answer" is what a model said.
bool names_a_judges_grade(std::string_view plain) {
  const auto rest = rest_of(plain, vocabulary::judges);
  return rest && !has_word(plain, vocabulary::bookkeeping) && !vocabulary::answers.has(*rest);
}

/// Whether "human" and the rest of a name say that people graded, as in "human_eval". In
/// "escalate_to_human" they do not.
bool says_only_graded(std::string_view rest) {
  return rest.empty() || vocabulary::judgements.has(rest) || is_metric(meaning_of(rest));
}

/// Whether a column such as `tool_cost` is ever the larger, so that this one cannot be the whole.
bool has_cost_beside(const TableColumns& columns, std::size_t cost) {
  const auto is_beside = [&](std::size_t other) {
    const std::string& plain = columns.plain[other];
    const auto exceeds = [&](const auto& row) {
      const auto own = parse_number(row[cost]);
      return own && parse_number(row[other]) > own;
    };
    return plain.ends_with("_cost") && !has_word(plain, vocabulary::unspent_costs) &&
           std::ranges::any_of(columns.table.rows, exceeds);
  };
  return !columns.free_where(is_beside).empty();
}

}  // namespace

AnswersProposer::Question AnswersProposer::take_exported_columns() {
  if (!layout_.has(Role::version)) return std::nullopt;
  if (!has_score()) take(Role::score, columns_.fitting(Role::score));
  for (const Role role : {Role::successes, Role::by_repeat, Role::trials}) {
    if (!has_score()) take(role, columns_.fitting(role));
  }
  if (!has_score()) {
    return Problem{
        .code = "label_sheet",
        .message =
            "This is a sheet of labels, and holds no run. Give it as the labels, beside the runs.",
        .options = {{"labels"}}};
  }
  for (const Role role :
       {Role::label, Role::cost, Role::target, Role::prediction, Role::cost_name,
        Role::answer_weight, Role::shown_first, Role::formula, Role::lacks, Role::facts}) {
    if (!is_said(role)) take(role, columns_.fitting(role));
  }
  return std::nullopt;
}

/// People may also be one more run, so only a judge's column beside theirs shows that they
/// labelled.
AnswersProposer::Question AnswersProposer::find_labels() {
  if (is_said(Role::label) || layout_.has(Role::version) || layout_.matches_targets)
    return std::nullopt;
  const auto& values = columns_.values;
  const auto of_people = [&](std::size_t it) {
    return rest_of(columns_.plain[it], vocabulary::people);
  };
  const auto of_judge = [&](std::size_t it) {
    return rest_of(columns_.plain[it], vocabulary::judges);
  };
  const ColumnIndexes judges = columns_.free_where([&](std::size_t it) {
    return names_a_judges_grade(columns_.plain[it]) && values[it].is_scored() &&
           columns_.meanings[it] != Meaning::cost;
  });
  const ColumnIndexes people = columns_.free_where([&](std::size_t it) {
    const bool is_sparse = judges.size() == 1 && values[it].filled < values[judges.front()].filled;
    return values[it].is_scored() &&
           (of_people(it) || (is_sparse && vocabulary::sparse_labels.has(columns_.plain[it])));
  });
  const ColumnIndexes blank = columns_.free_where([&](std::size_t it) {
    return values[it].scores == 0 && of_people(it) == "" &&
           (values[it].filled == 0 || is_no_score(table_.rows.front()[it]));
  });
  if (people.empty() && !blank.empty()) {
    layout_.notes.push_back(
        {"labels_unused",
         formatted("The column {} has no labels, so nothing checks the judge's scores.",
                   quote(table_.columns[blank.front()])),
         {{"label_col", no_column, "Take the judge at its word"}}});
  }
  if (people.empty()) return std::nullopt;
  ColumnIndexes labels;
  for (const std::size_t judge : judges) {
    const auto is_its = [&](std::size_t it) {
      return of_people(it) == of_judge(judge) ||
             (judges.size() == 1 && says_only_graded(of_people(it).value_or("")));
    };
    if (std::ranges::count_if(people, is_its) == 1)
      labels.push_back(*std::ranges::find_if(people, is_its));
  }
  const bool has_other_score = has_score() || !columns_.fitting(Role::score).empty();
  if (!has_other_score && !judges.empty() && labels.size() == judges.size() &&
      (judges.size() == 1 || !layout_.has(Role::model))) {
    take_as(judges.size() == 1 ? layout_[Role::score].columns : layout_.runs, judges);
    take(Role::label, labels);
    return std::nullopt;
  }
  if (2 * values[people.front()].filled > table_.rows.size()) return std::nullopt;
  const std::string name = columns_.name(people.front());
  if (has_other_score) {
    layout_.notes.push_back({"labels_unused",
                             formatted("{} may hold people's labels on some answers. They are not "
                                       "used, so the score is the judge's alone.",
                                       quote(name)),
                             {{"label_col", name, "Correct the score by them"},
                              {"label_col", no_column, "Leave them out"}}});
    return std::nullopt;
  }
  Problem problem = column_question(
      table_, Role::label, people, "choose_column",
      formatted(
          "{} is filled in on only some rows. Does it hold people's labels, to correct a judge by?",
          quote(name)));
  problem.choices.push_back({"label_col", no_column, "No: it is one more run"});
  return problem;
}

/// A wide table has labels and costs for every run, and one column of weights.
AnswersProposer::Question AnswersProposer::check_extras() {
  const std::size_t runs = std::max<std::size_t>(1, layout_.runs.size());
  if (layout_.is_weighted() && layout_[Role::answer_weight].columns.size() > 1)
    return Problem{
        .code = "bad_option", .message = "Name one column of weights.", .field = "weight_col"};
  for (const Role role : {Role::label, Role::cost, Role::answer_weight}) {
    if (!layout_.has(role)) continue;
    if (layout_.has(Role::trials) || !layout_.questions.empty())
      return Problem{.code = "option_does_not_apply",
                     .message = "This needs a table with a row for each answer.",
                     .field = option_of(role)->name};
    if (role != Role::answer_weight && layout_[role].columns.size() != runs) {
      return Problem{
          .code = "bad_option",
          .message = formatted("The table has scores in {}. Name one column for each, in "
                               "their order and with commas between.",
                               counted(runs, "column")),
          .field = option_of(role)->name};
    }
  }
  return std::nullopt;
}

/// Those that change no score: a cost, what the questions were drawn from, errors and texts.
void AnswersProposer::take_side_columns() {
  const auto& values = columns_.values;
  const ColumnIndexes costs = columns_.fitting(Role::cost);
  const auto is_cost = [&](const auto& row) { return parse_cost(row[costs.front()]).has_value(); };
  if (!is_said(Role::cost) && !layout_.has(Role::cost) && layout_.has(Role::score) &&
      costs.size() == 1 && std::ranges::any_of(table_.rows, is_cost) &&
      values[costs.front()].least >= 0 && !has_cost_beside(columns_, costs.front()))
    take(Role::cost, costs);
  if (layout_.has(Role::cost) && !layout_.has(Role::cost_name))
    take(Role::cost_name, columns_.fitting(Role::cost_name));

  // Of several columns that could name what the questions were drawn from, the coarsest that
  // varies.
  const auto groups_in = [&](std::size_t it) { return columns_.groups_in(it); };
  const ColumnIndexes sources = columns_.free_where([&](std::size_t it) {
    return !columns_.plain[it].empty() && !source_noun(columns_.plain[it]).empty() &&
           groups_in(it) > 1;
  });
  if (!sources.empty()) take(Role::source, {std::ranges::min(sources, {}, groups_in)});

  if (layout_.has(Role::score) && !layout_.has(Role::status)) {
    ColumnIndexes errors = columns_.fitting(Role::error);
    std::erase_if(errors,
                  [&](std::size_t it) { return values[it].scores > 0 && !values[it].is_whole; });
    take(Role::error, with(errors, columns_.free_where([&](std::size_t it) {
           const auto has_failed = [&](const auto& row) { return is_failed_state(row[it]); };
           const bool flags_skips = vocabulary::skips.has(columns_.plain[it]) &&
                                    values[it].verdicts > 0 && values[it].most > 0;
           return flags_skips || (vocabulary::call_state_columns.has(columns_.plain[it]) &&
                                  std::ranges::any_of(table_.rows, has_failed));
         })));
  }

  if (layout_.shape() != Shape::transposed) take_texts();
  if (layout_.has(Role::score) && !layout_.has(Role::status)) take_errors_in_texts();
}

/// Many scripts write what went wrong with a call where its reply, or the judge's reason, would be.
void AnswersProposer::take_errors_in_texts() {
  ColumnIndexes texts =
      with(layout_[Role::answer_text].columns, columns_.free_where([&](std::size_t it) {
        return vocabulary::reasons.has(columns_.plain[it]);
      }));
  if (layout_.matches_targets) texts = with(texts, layout_[Role::score].columns);
  std::erase_if(texts, [&](std::size_t it) {
    return std::ranges::none_of(table_.rows,
                                [&](const auto& row) { return tells_of_failed_call(row[it]); });
  });
  take(Role::error, texts);
}

void AnswersProposer::take_texts() {
  const auto take_first = [&](Role role, Fit wanted) {
    ColumnIndexes texts = columns_.fitting(role, wanted);
    std::erase_if(texts, [&](std::size_t it) { return columns_.values[it].filled == 0; });
    if (!texts.empty() && !layout_.has(role)) take(role, {texts.front()});
  };
  take_first(Role::question_text, Fit::strong);
  take_first(Role::question_text, Fit::weak);
  take_first(Role::target_text, Fit::strong);
  if (layout_.runs.empty()) take_first(Role::answer_text, Fit::strong);
  // Beside the model's own words, an "answer" is the right one.
  const bool is_model_heard =
      layout_.has(Role::answer_text) || layout_.matches_targets || !layout_.runs.empty();
  take_first(is_model_heard ? Role::target_text : Role::answer_text, Fit::weak);
}

}  // namespace noisefloor
