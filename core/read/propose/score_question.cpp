// The question to ask of a table whose score is not known: what to offer, and in what order.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/propose/worked_choices.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_offered = 24;
/// A rubric's sum comes behind so many of its grades.
constexpr std::ptrdiff_t grades_before_sum = 1;
constexpr std::ptrdiff_t choices_before_other_ways = 3;

bool has_sure_result(std::span<const Candidate> all) {
  const bool is_lone_doubt =
      all.size() == 1 && all.front().needs_consent && all.front().kind == Candidate::Kind::column;
  return !all.empty() && all.front().standing <= Standing::likely && !is_lone_doubt;
}

/// Whether it is named as "final_score", "composite", "judge_avg" or a bare "score" is, which sums
/// up the others.
bool is_headline(const TableColumns& columns, const Candidate& candidate) {
  const std::size_t column = candidate.columns.front();
  const auto words = words_of(columns.plain[column]);
  if (candidate.kind != Candidate::Kind::column || words.empty()) return false;
  return columns.table.columns[column] == "score" ||
         (vocabulary::headline_openings.has(words.front()) &&
          (words.size() == 1 || is_metric(columns.meanings[column]))) ||
         (words.size() == 2 && vocabulary::judges.has(words.front()) &&
          vocabulary::summary_openings.has(words.back()));
}

void add_replies(const TableColumns& columns, std::vector<Candidate>& all) {
  const std::vector<Candidate> replies = reply_candidates(columns);
  // The mean of the right answers is no score.
  std::erase_if(all, [&](const Candidate& it) {
    return it.columns.size() == 1 && it.standing >= Standing::possible &&
           std::ranges::any_of(replies, [&](const Candidate& reply) {
             return reply.columns.front() == it.columns.front();
           });
  });
  all.insert(
      std::ranges::find_if(all, [](const Candidate& it) { return it.standing > Standing::hinted; }),
      replies.begin(), replies.end());
}

/// A constant is a setting or a flag, unless its name says that it is a result. Bookkeeping is
/// offered only where there is nothing better, as a blank column of scores is.
void drop_settings(const TableColumns& columns, bool has_blank_score, std::vector<Candidate>& all) {
  const bool has_better =
      has_blank_score || (!all.empty() && all.front().standing != Standing::remote);
  const bool has_likely = !all.empty() && all.front().standing <= Standing::hinted;
  const bool has_others = all.size() > 1 || has_blank_score;
  // A run may have passed everything, or never have raised a flag.
  const bool has_named =
      has_blank_score || std::ranges::any_of(all, [&](const Candidate& it) {
        return it.standing <= Standing::likely && !columns.values[it.columns.front()].is_constant();
      });
  std::erase_if(all, [&](const Candidate& it) {
    const std::size_t column = it.columns.front();
    const Meaning meaning = columns.meanings[column];
    const bool is_kept_in_books =
        it.standing == Standing::remote &&
        (meaning == Meaning::bookkeeping || (meaning == Meaning::cost && has_likely));
    const ColumnProfile& values = columns.values[column];
    const bool is_a_setting =
        values.is_constant() && it.standing >= Standing::possible &&
        (values.verdicts > 0 && it.standing == Standing::possible ? has_named : has_others);
    return it.kind == Candidate::Kind::column && (is_a_setting || (is_kept_in_books && has_better));
  });
}

void put_likeliest_first(const TableColumns& columns, std::vector<Candidate>& all) {
  std::ranges::stable_sort(all, {}, [&](const Candidate& it) {
    // Beside other columns, unknown ones are more often the metrics of one run than runs.
    const bool is_last = it.standing == Standing::remote ||
                         (it.kind == Candidate::Kind::runs && it.standing == Standing::possible);
    const bool is_disguised = it.kind == Candidate::Kind::match && it.needs_consent;
    return std::tuple(is_last, !is_disguised, !is_headline(columns, it));
  });
}

/// Many scripts count a blank verdict as a failure.
std::optional<Choice> with_blanks_failed(const TableColumns& columns, const Candidate& candidate) {
  const ColumnProfile& values = columns.values[candidate.columns.front()];
  const std::size_t rows = columns.table.rows.size();
  if (candidate.kind != Candidate::Kind::column || !values.is_pass_fail() ||
      values.filled == rows || 2 * values.filled < rows ||
      columns.meanings[candidate.columns.front()] == Meaning::lower_metric)
    return std::nullopt;
  Choice choice = candidate.choice(columns.table);
  choice.label += ", with blanks as failures";
  choice.more.push_back({"missing", "fail"});
  return choice;
}

/// A classifier is as often reported by its F1 as by its accuracy.
std::optional<Choice> by_macro_f1(const TableColumns& columns, const Candidate& candidate) {
  const std::vector<std::string>& classes = columns.values[candidate.columns.front()].levels;
  const auto is_an_option = [](const std::string& it) { return option_letter(it).has_value(); };
  if (candidate.matching != Matching::equal || classes.size() < 2 ||
      std::ranges::all_of(classes, is_an_option) ||
      !are_written_alike(columns, candidate.columns.back(), candidate.columns.front()))
    return std::nullopt;
  Choice choice = candidate.choice(columns.table);
  choice.label += ", by macro F1";
  choice.more.push_back({"metric", "macro_f1"});
  return choice;
}

std::vector<Choice> choices_among(const TableColumns& columns, std::span<const Candidate> all) {
  const Preview& table = columns.table;
  std::vector<Choice> choices;
  for (auto it = all.begin(); it != all.end() && choices.size() < most_offered; ++it) {
    const auto is_same = [&](const Candidate& earlier) {
      return table.rows.size() > 1 && give_same_scores(table, earlier, *it);
    };
    // The reading may be saved for later runs, which need not pass everything.
    if (std::any_of(all.begin(), it, is_same) && !gives_one_score(table, *it)) continue;
    const auto weighted =
        pooled_choice(columns, *it).or_else([&] { return weighted_choice(columns, *it); });
    const bool is_count = it->kind == Candidate::Kind::count;
    if (weighted && !is_count) choices.push_back(*weighted);
    choices.push_back(it->choice(table));
    if (weighted && is_count && it == all.begin()) choices.push_back(*weighted);
  }
  return choices;
}

/// Adds other ways to sum up the likeliest column and the likeliest pair, behind the first few
/// choices.
void add_other_ways(const TableColumns& columns, std::span<const Candidate> all,
                    std::vector<Choice>& choices) {
  const auto pair = std::ranges::find(all, Candidate::Kind::match, &Candidate::kind);
  for (const auto& choice : {pair == all.end() ? std::nullopt : by_macro_f1(columns, *pair),
                             with_blanks_failed(columns, all.front())}) {
    if (choice)
      choices.insert(choices.begin() + std::min(choices_before_other_ways, std::ssize(choices)),
                     *choice);
  }
}

/// Adds the scores that no column holds as it stands.
void add_worked_choices(const TableColumns& columns, std::span<const Candidate> all,
                        std::vector<Choice>& choices) {
  const auto insert_at = [&](std::ptrdiff_t place, const std::vector<Choice>& added) {
    choices.insert(choices.begin() + std::min(place, std::ssize(choices)), added.begin(),
                   added.end());
  };
  const bool has_headline = !all.empty() && is_headline(columns, all.front());
  if (!has_headline) insert_at(grades_before_sum, rubric_choices(columns, all));
  const bool has_hint = !all.empty() && all.front().standing <= Standing::hinted;
  if (!has_sure_result(all)) insert_at(has_hint ? 1 : 0, labelled_choices(columns));
  const bool has_counts = std::ranges::any_of(all, [&](const Candidate& it) {
    const std::size_t column = it.columns.front();
    return has_word(columns.plain[column], vocabulary::totals::pass_counts) &&
           !columns.values[column].is_rate();
  });
  if (has_counts) insert_at(has_headline ? 1 : 0, out_of_outcomes_choices(columns.table));
  insert_at(0, error_rate_choices(columns));
}

}  // namespace

AnswersProposer::Question AnswersProposer::ask_for_score(std::vector<Candidate> all,
                                                         const ColumnIndexes& blank) {
  if (!has_sure_result(all)) {
    if (named_.shape != Shape::wide) add_replies(columns_, all);
    std::ranges::move(few_word_candidates(columns_, all), std::back_inserter(all));
    keep_those_of_inner_list(all);
  }
  drop_settings(columns_, !blank.empty(), all);
  put_likeliest_first(columns_, all);
  std::vector<Choice> choices = choices_among(columns_, all);
  if (!all.empty() && choices.size() > 1 && named_.metrics.empty())
    add_other_ways(columns_, all, choices);
  add_worked_choices(columns_, all, choices);
  if (choices.empty()) return explain_lack_of_scores(blank);

  if (!blank.empty())
    return ask(formatted("{} is blank on every row. Is the score one of these?",
                         quote(columns_.name(blank.front()))),
               choices);
  std::string lacks;
  if (named_.metrics.size() == 1 && named_.metrics.front() != all_metrics &&
      !std::ranges::contains(class_metric_names, lowercase(named_.metrics.front()))) {
    lacks = formatted("There is no column {}. ", quote(named_.metrics.front()));
  }
  if (choices.size() > 1) return ask(lacks + "Which is the score?", choices);
  return ask(lacks + (!all.empty() && all.front().needs_consent
                          ? formatted("{} may not say how good each answer is. Is it the score?",
                                      quote(columns_.name(all.front().columns.back())))
                          : "No column is named as a score would be. Is it this?"),
             choices);
}

AnswersProposer::Question AnswersProposer::explain_lack_of_scores(const ColumnIndexes& blank) {
  if (!blank.empty())
    return Problem{"no_scores", formatted("There are no scores: {} is blank on every row.",
                                          quote(columns_.name(blank.front())))};
  const ColumnIndexes running =
      columns_.free_where([&](std::size_t it) { return is_running_total(columns_, it); });
  if (!running.empty())
    return Problem{
        "not_scored",
        formatted("{} seems to sum up the rows so far, so its mean is no score. Add each "
                  "question's own result, or give the last row as a count, such as 17/20.",
                  quote(columns_.name(running.front())))};
  // A column of the right name that holds no scores is refused at its first cell.
  take(Role::score, columns_.fitting(Role::score));
  if (has_score()) return std::nullopt;
  return Problem{"not_scored", "No column holds scores. Add one, or give the resolved ids alone."};
}

}  // namespace noisefloor
