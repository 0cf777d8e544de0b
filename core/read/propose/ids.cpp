// What says which question a row is about.
#include <algorithm>
#include <set>

#include "read/propose/answers.hpp"
#include "read/propose/row_labels.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

/// Few people ask one question so often without numbering the repeats.
constexpr std::size_t many_repeats = 20;
/// A column that makes no more new questions than this only tells apart some stray duplicates.
constexpr double least_share_told_apart = 0.02;
/// An id with no usual name stands among the first columns.
constexpr std::size_t columns_searched_for_ids = 30;

/// A few keys with no pattern, each over a long list of records, are likelier runs than questions.
bool may_name_runs(const Preview& table) {
  const Grouping lists = group_by(table, ColumnIndexes{0});
  return lists.groups > 1 && lists.groups < many_runs && lists.rows > lists.groups * lists.groups &&
         !std::ranges::contains(table.columns, "sample") &&
         !follow_a_pattern(
             mapped(table.rows, [](const auto& row) { return std::string_view(row.front()); }));
}

/// Whether many of a column's cells end in the name of a metric or a count, and not all in one, as
/// "page3:cer" and "page3:n_chars" do.
bool names_metrics(const Preview& table, std::size_t column) {
  constexpr std::size_t longest_metric_name = 30;
  std::set<std::string> metrics;
  std::size_t rows = 0;
  for (const auto& row : table.rows) {
    const std::string name = row[column].substr(row[column].find_last_of(":/") + 1);
    if (name.empty() || name.size() > longest_metric_name || name.contains(' ') ||
        is_digit(name.back()) || meaning_of(plain_column_name(name)) == Meaning::unknown)
      continue;
    metrics.insert(name);
    ++rows;
  }
  return metrics.size() > 1 && 2 * rows > table.rows.size();
}

/// For rows that have one id and differ in another column.
Problem ask_what_a_question_is(const Preview& table, const ColumnIndexes& ids, std::size_t other) {
  const std::string id = names_of(table, {ids.front()});
  const ColumnIndexes both = with(ids, {other});
  Problem problem = column_question(table, Role::score, {}, "choose_column",
                                    formatted("Rows with one {} differ in {}. What is a question?",
                                              quote(id), quote(names_of(table, {other}))));
  problem.choices = {{"question_col", names_of(table, both),
                      "A question for each " + names_of(table, both, " and ")},
                     {"question_col", id, "A repeat of its " + id}};
  return problem;
}

}  // namespace

std::optional<std::size_t> AnswersProposer::unnamed_id() const {
  const ColumnIndexes run = columns_of({Role::model, Role::benchmark, Role::seed});
  const bool has_runs = group_by(table_, run).groups > 1;
  const auto is_id = [&](std::size_t column) {
    // A number that runs on from one run to the next counts rows, not questions.
    return group_by(table_, with(run, {column})).is_unique() &&
           (!has_runs || !group_by(table_, ColumnIndexes{column}).is_unique());
  };
  if (columns_.is_row_label(0) && !columns_.taken[0] && !table_.rows.front().front().empty() &&
      (is_id(0) || (table_.columns[0] == key_column && !may_name_runs(table_))))
    return 0;
  // Ids may be lacking on a few rows by mistake, and are then asked for.
  const auto is_often_blank = [&](std::size_t column) {
    return 3 * std::ranges::count_if(table_.rows,
                                     [&](const auto& row) { return row[column].empty(); }) >
           std::ssize(table_.rows);
  };
  ColumnIndexes named;
  for (const std::string_view name : vocabulary::other_ids.all()) {
    const ColumnIndexes found = columns_.free_where([&](std::size_t it) {
      return columns_.plain[it] == name && columns_.values[it].filled > 0 && !is_often_blank(it);
    });
    named.insert(named.end(), found.begin(), found.end());
  }
  const ColumnIndexes texts = columns_.free_where([&](std::size_t it) {
    const bool is_label = !columns_.values[it].holds_scores() ||
                          (columns_.values[it].is_whole && !columns_.values[it].is_rate());
    const Meaning meaning = columns_.meanings[it];
    return it < columns_searched_for_ids && is_label && columns_.values[it].filled > 0 &&
           !is_often_blank(it) &&
           (meaning == Meaning::unknown || columns_.plain[it].ends_with("id")) &&
           !columns_.is_row_label(it);
  });
  if (!named.empty() && fit(columns_.plain[named.front()], Role::question_text) == Fit::strong)
    return named.front();
  // A conversation's id stands on each of its turns.
  for (const std::size_t turn : columns_.free_where(
           [&](std::size_t it) { return columns_.plain[it].starts_with("turn"); })) {
    const ColumnIndexes others = with(with(run, layout_[Role::repeat].columns), {turn});
    const ColumnIndexes found = columns_.free_where([&](std::size_t it) {
      return it != turn && columns_.plain[it].ends_with("_id") && !is_often_blank(it) &&
             !group_by(table_, with(run, {it})).is_unique() &&
             group_by(table_, with(others, {it})).is_unique();
    });
    if (!found.empty()) return found.front();
  }
  // Ids that every value of another column goes through are questions answered several times.
  const ColumnIndexes run_and_metric = with(run, layout_[Role::metric].columns);
  for (const std::size_t column : texts) {
    const Grouping ids = group_by(table_, with(run_and_metric, {column}));
    for (const std::size_t other : columns_.free()) {
      if (ids.largest < 2 || ids.groups * ids.largest != ids.rows) break;
      if (other != column && group_by(table_, ColumnIndexes{other}).groups == ids.largest &&
          ids.groups >= ids.largest &&
          group_by(table_, with(run_and_metric, {column, other})).is_unique())
        return column;
    }
  }
  // The rows of a list inside each record share that record's number.
  if (!named.empty() && (named_.records.contains("[].") ||
                         !vocabulary::row_counters.has(columns_.plain[named.front()])))
    return named.front();
  if (const auto unique = std::ranges::find_if(named, is_id); unique != named.end()) return *unique;
  const auto found = std::ranges::find_if(texts, [&](std::size_t it) {
    return (it == 0 || has_runs || columns_.plain[it].ends_with("id")) && is_id(it);
  });
  if (found != texts.end()) return *found;
  const ColumnIndexes within_question = columns_of({Role::repeat, Role::metric});
  const auto in_each_repeat = std::ranges::find_if(texts, [&](std::size_t it) {
    return columns_.plain[it].ends_with("_id") && !within_question.empty() &&
           group_by(table_, with(with(run, within_question), {it})).is_unique();
  });
  return in_each_repeat == texts.end() ? std::nullopt : std::optional(*in_each_repeat);
}

/// A "task" or a "prompt_id" with a few values, each on many rows that differ in something else,
/// more often sorts the questions than names them.
AnswersProposer::Question AnswersProposer::doubt_few_ids() const {
  const ColumnIndexes& ids = layout_[Role::question].columns;
  if (ids.size() > 1 || is_said(Role::question) || layout_.has(Role::repeat) ||
      !vocabulary::unsure_ids.has(columns_.plain[ids.front()]))
    return std::nullopt;
  const Grouping answers = group_by(table_, answer_key());
  const ColumnIndexes finer_ids = columns_.free_where([&](std::size_t it) {
    return columns_.plain[it] == "id" && columns_.is_own(it) &&
           columns_.groups_in(it) > columns_.groups_in(ids.front());
  });
  if (!finer_ids.empty() && !answers.is_unique() && factors_among_repeats().empty())
    return ask_what_a_question_is(table_, ids, finer_ids.front());
  // Each prompt may have been tried on every question, which an index numbers.
  const ColumnIndexes counters = columns_.free_where([&](std::size_t it) {
    return vocabulary::unique_keys.has(columns_.plain[it]) &&
           columns_.groups_in(it) > columns_.groups_in(ids.front()) &&
           2 * columns_.groups_in(it) <= table_.rows.size() &&
           group_by(table_, with(answer_key(), {it})).is_unique();
  });
  if (!counters.empty() && columns_.groups_in(ids.front()) < many_runs &&
      answers.rows >= many_repeats * answers.groups) {
    const ColumnIndexes runs = with(layout_[Role::model].columns, ids);
    Problem problem = ask_what_a_question_is(table_, ids, counters.front());
    problem.choices.back().more = {{"sample_col", columns_.name(counters.front())}};
    problem.choices.insert(problem.choices.begin(),
                           {"model_col",
                            names_of(table_, runs),
                            "A run for each " + names_of(table_, runs, " and "),
                            {{"question_col", columns_.name(counters.front())}}});
    return problem;
  }
  const auto describes_question = [&](std::size_t it) {
    return columns_.meanings[it] == Meaning::unknown &&
           columns_.groups_in(it) > columns_.groups_in(ids.front());
  };
  const ColumnIndexes others = columns_.free_where(describes_question);
  const auto own = std::ranges::find_if(others, [&](std::size_t it) {
    return fit(columns_.plain[it], Role::question_text) != Fit::no;
  });
  const bool has_text = own != others.end();
  if (columns_.groups_in(ids.front()) >= many_runs ||
      answers.rows < many_repeats * answers.groups || others.empty() ||
      (!has_text && !factors_among_repeats().empty()))
    return std::nullopt;
  const std::string id = columns_.name(ids.front());
  Choice repeats{"question_col", id, "A repeat of its " + id};
  if (has_text && !factors_among_repeats().empty())
    repeats.more = {{"sample_col", columns_.name(*own)}};
  return ask(
      formatted("{} has only a few values, each on many rows. What is a row?", quote(id)),
      {{"question_col",
        has_text ? names_of(table_, with(ids, {*own})) : row_numbers,
        has_text ? "A question for each " + columns_.name(*own) : "A question a row, paired by row",
        {{"tag_col", names_of(table_, with(layout_[Role::tag].columns, ids))}}},
       repeats});
}

/// A test set that was made class by class may number the questions of each from the start.
AnswersProposer::Question AnswersProposer::doubt_restarting_ids() const {
  if (!layout_.matches_targets || is_said(Role::question)) return std::nullopt;
  const Grouping answers = group_by(table_, answer_key());
  if (2 * answers.repeated <= answers.groups ||
      !group_by(table_, with(answer_key(), layout_[Role::target].columns)).is_unique() ||
      !factors_among_repeats().empty())
    return std::nullopt;
  const ColumnIndexes both = columns_of({Role::question, Role::target});
  return ask(
      "Rows with one id have different targets. Do the ids start again with each class?",
      {{"question_col",
        names_of(table_, both),
        "A question for each " + names_of(table_, both, " and "),
        {{"target_col", names_of(table_, layout_[Role::target].columns)},
         {"prediction_col", names_of(table_, with(layout_.runs, layout_[Role::score].columns))}}}});
}

/// An id may be that of the document from which some questions were made. One stray row, or as many
/// wordings of every question, is a conflict instead.
AnswersProposer::Question AnswersProposer::doubt_shared_ids() const {
  const ColumnIndexes& ids = layout_[Role::question].columns;
  const ColumnIndexes texts = columns_.free_where(
      [&](std::size_t it) { return vocabulary::fixed_wordings.has(columns_.plain[it]); });
  if (ids.size() != 1 || is_said(Role::question) || layout_.has(Role::repeat) || texts.empty() ||
      layout_.has(Role::version) || layout_.has(Role::tag) || !factors_among_repeats().empty())
    return std::nullopt;
  const Grouping answers = group_by(table_, answer_key());
  const Grouping by_text = group_by(table_, with(answer_key(), {texts.front()}));
  if (answers.repeated < 2 || answers.of_usual_size == answers.groups ||
      2 * by_text.repeated >= answers.repeated)
    return std::nullopt;
  Problem problem = ask_what_a_question_is(table_, ids, texts.front());
  if (!layout_.has(Role::cluster))
    problem.choices.front().more = {{"cluster_col", columns_.name(ids.front())}};
  problem.choices.back().more = {{"ignore_conflicts", ""}};
  return problem;
}

/// A "doc_id" or a "task" may stand over several queries, each of which is asked once.
AnswersProposer::Question AnswersProposer::doubt_many_queries() const {
  const ColumnIndexes& ids = layout_[Role::question].columns;
  if (ids.size() != 1 || is_said(Role::question) || layout_.has(Role::repeat) ||
      layout_.has(Role::version))
    return std::nullopt;
  const ColumnIndexes texts = columns_.free_where(
      [&](std::size_t it) { return vocabulary::loose_wordings.has(columns_.plain[it]); });
  if (texts.empty()) return std::nullopt;
  const Grouping answers = group_by(table_, answer_key());
  if (2 * answers.repeated <= answers.groups || !factors_among_repeats().empty() ||
      !group_by(table_, with(answer_key(), {texts.front()})).is_unique())
    return std::nullopt;
  Problem problem = ask_what_a_question_is(table_, ids, texts.front());
  if (!layout_.has(Role::cluster))
    problem.choices.front().more = {{"cluster_col", columns_.name(ids.front())}};
  return problem;
}

AnswersProposer::Question AnswersProposer::find_ids() {
  if (named_.question == row_numbers || !layout_.questions.empty()) return std::nullopt;
  if (Question question = doubt_names_of_runs()) return question;
  if (Question question = doubt_names_of_metrics()) return question;
  if (layout_.has(Role::question)) {
    if (named_.takes_one_row_an_id()) return std::nullopt;
    if (Question question = prefer_index_to_text()) return question;
    if (const ColumnIndexes& ids = layout_[Role::question].columns;
        vocabulary::unsure_ids.has(columns_.plain[ids.front()]) && !layout_.has(Role::repeat) &&
        !group_by(table_, answer_key()).is_unique()) {
      if (Question question = doubt_groups(std::nullopt)) return question;
    }
    if (Question question = doubt_restarting_ids()) return question;
    if (Question question = doubt_few_ids()) return question;
    if (Question question = doubt_many_queries()) return question;
    return doubt_shared_ids();
  }
  const auto found = is_said(Role::question) ? std::nullopt : unnamed_id();
  const ColumnIndexes scores = with(layout_.runs, columns_of({Role::score, Role::successes}));
  if (Question question = doubt_totals(scores)) return question;
  if (Question question = doubt_groups(found)) return question;
  if (found && names_metrics(table_, *found)) {
    return Problem{.code = "not_scored",
                   .message = formatted(
                       "Its rows seem to be different metrics, such as {}, which cannot be "
                       "averaged. Give each metric a column, or name it in a column \"metric\".",
                       quote(table_.rows.front()[*found])),
                   .choices = {{"question_col", columns_.name(*found), "They are questions"}}};
  }
  if (found) {
    take(Role::question, {*found});
    return prefer_index_to_text();
  }
  const ColumnIndexes unique = columns_.free_where([&](std::size_t it) {
    return group_by(table_, with(layout_[Role::model].columns, {it})).is_unique() &&
           !columns_.values[it].holds_scores() && columns_.meanings[it] != Meaning::answer;
  });
  layout_.why_unpaired = column_question(
      table_, Role::question, unique, "choose_column",
      "No column names the questions, so runs cannot be paired. Are their rows in the same "
      "order?");
  layout_.why_unpaired->choices.push_back({"question_col", row_numbers, "Yes: pair by row"});
  return std::nullopt;
}

/// With no index, only the passage or the right answer tells such questions from repeats. A
/// retrieved context may differ between repeats too, so it is asked.
AnswersProposer::Question AnswersProposer::doubt_shared_texts() const {
  const ColumnIndexes sources = columns_.free_where([&](std::size_t it) {
    return fit(columns_.plain[it], Role::target) == Fit::strong ||
           (!columns_.plain[it].empty() && !source_noun(columns_.plain[it]).empty());
  });
  if (sources.empty() || !factors_among_repeats().empty()) return std::nullopt;
  const auto answers = static_cast<double>(group_by(table_, answer_key()).groups);
  const auto source = std::ranges::find_if(sources, [&](std::size_t it) {
    return static_cast<double>(group_by(table_, with(answer_key(), {it})).groups) >
           answers * (1 + least_share_told_apart);
  });
  if (source == sources.end()) return std::nullopt;
  Problem problem = ask_what_a_question_is(table_, layout_[Role::question].columns, *source);
  if (!group_by(table_, with(answer_key(), {*source})).is_unique())
    problem.choices.insert(problem.choices.begin() + 1,
                           {"question_col", row_numbers, "Each row is a question"});
  return problem;
}

/// One text may be asked of several pictures or passages, and then an index is the better id.
AnswersProposer::Question AnswersProposer::prefer_index_to_text() {
  const ColumnIndexes ids = layout_[Role::question].columns;
  if (ids.size() > 1 || is_said(Role::question) || layout_.has(Role::repeat) ||
      columns_.values[ids.front()].holds_scores() || columns_.plain[ids.front()].ends_with("id") ||
      columns_.is_row_label(ids.front()))
    return std::nullopt;
  const ColumnIndexes indexes = columns_.free_where([&](std::size_t it) {
    return (vocabulary::unique_keys.has(columns_.plain[it]) ||
            columns_.plain[it].ends_with("_id") || table_.columns[it] == key_column) &&
           group_by(table_, with(layout_[Role::model].columns, {it})).is_unique();
  });
  if (indexes.empty()) return doubt_shared_texts();
  const Grouping answers = group_by(table_, answer_key());
  if (answers.is_unique() || !factors_among_repeats().empty()) return std::nullopt;
  if (2 * answers.repeated > answers.groups) {
    return column_question(
        table_, Role::question, {indexes.front(), ids.front()}, "choose_column",
        formatted("Most texts of {} stand on several rows. Which column says which "
                  "question a row is about?",
                  quote(table_.columns[ids.front()])));
  }
  columns_.taken[ids.front()] = false;
  layout_[Role::question].columns.clear();
  take(Role::question, {indexes.front()});
  return std::nullopt;
}

}  // namespace noisefloor
