// Whether a table's score is known, or must be asked for. It is known if one candidate is named as
// a score is and has no rival, or if the table has nothing else in it but ids and runs. To be the
// last number left is no evidence.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/propose/worked_choices.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

using CandidateKind = Candidate::Kind;

bool is_within(const Candidate& part, const Candidate& whole) {
  const auto has = [&](std::size_t it) { return std::ranges::contains(whole.columns, it); };
  return whole.kind == CandidateKind::runs ||
                 (whole.kind == CandidateKind::match && whole.columns.size() > 2)
             ? std::ranges::all_of(part.columns, has)
             : whole.kind == CandidateKind::match && part.columns.size() == 1 &&
                   has(part.columns.front());
}

/// As "judge_accuracy" and "judge_empathy" are: grades on one scale, whose names begin alike.
bool are_sibling_grades(const TableColumns& columns, std::size_t one, std::size_t other) {
  const auto words = words_of(columns.plain[one]);
  const ColumnProfile& a = columns.values[one];
  const ColumnProfile& b = columns.values[other];
  return words.size() > 1 && columns.plain[other].starts_with(formatted("{}_", words.front())) &&
         !a.is_pass_fail() && !b.is_pass_fail() && a.is_rate() == b.is_rate();
}

/// As "scores.cited" and "scores.correct" are: their key says that both are results.
bool are_under_scores(const TableColumns& columns, std::size_t one, std::size_t other) {
  const std::string& name = columns.table.columns[one];
  const std::size_t dot = name.rfind('.');
  return dot != std::string::npos && plain_column_name(name.substr(0, dot)) == "scores" &&
         columns.table.columns[other].starts_with(name.substr(0, dot + 1));
}

/// As "empathy" is beside "relevance", or "ex" beside "em": a metric that we do not know, on the
/// scale of one that measures only one side of an answer.
bool is_other_side(const TableColumns& columns, std::size_t known, std::size_t other) {
  const ColumnProfile& a = columns.values[known];
  const ColumnProfile& b = columns.values[other];
  return (has_word(columns.plain[known], vocabulary::higher_metrics) ||
          has_word(columns.plain[known], vocabulary::narrow_accuracies)) &&
         a.is_pass_fail() == b.is_pass_fail() && a.is_rate() == b.is_rate() &&
         (a.is_rate() || (b.least >= 0 && b.most <= 2 * a.most));
}

bool is_rival(const TableColumns& columns, const Candidate& other, const Candidate& best,
              bool is_seconded) {
  const std::size_t column = best.columns.front();
  const std::size_t of_other = other.columns.front();
  const ColumnProfile& values = columns.values[column];
  const bool is_column = best.kind == CandidateKind::column;
  const auto is_sparse = [&](std::size_t it) {
    return 2 * columns.values[it].filled <= columns.table.rows.size();
  };
  const bool is_sparse_label =
      has_word(columns.plain[of_other], vocabulary::people) && is_sparse(of_other);
  // Beside a target and a prediction, "success" may only say that the call went through.
  if (other.kind == CandidateKind::match && is_column && !is_seconded &&
      vocabulary::unsure_verdicts.has(columns.plain[column]) &&
      (values.is_constant() || other.standing != Standing::remote))
    return !give_same_scores(columns.table, best, other);
  if (other.standing == Standing::remote || is_within(other, best) ||
      (other.kind == CandidateKind::runs && other.standing == Standing::possible &&
       is_within(best, other)) ||
      is_sparse_label)
    return false;
  // "Failed" may say that the call did.
  const bool flags_failures =
      is_column && values.is_pass_fail() && columns.meanings[column] == Meaning::lower_metric;
  const bool is_unsure =
      is_column && (values.is_constant() || is_sparse(column) || flags_failures ||
                    (!is_seconded && vocabulary::unsure_verdicts.has(columns.plain[column])));
  const bool is_verdict = is_column && values.is_pass_fail() && !is_unsure &&
                          !has_word(columns.plain[column], vocabulary::higher_metrics);
  const bool other_is_flat =
      other.kind == CandidateKind::column && !columns.values[of_other].varies();
  bool outweighs = other.standing <= Standing::likely;
  const bool is_as_likely =
      is_column && other.kind == CandidateKind::column &&
      (is_other_side(columns, column, of_other) ||
       (values.is_pass_fail() && are_under_scores(columns, column, of_other)));
  if (other.standing == Standing::hinted)
    outweighs = (!is_verdict || is_as_likely) && !other_is_flat;
  if (other.standing == Standing::possible)
    outweighs = !other_is_flat &&
                (is_unsure || is_as_likely ||
                 (is_column && are_sibling_grades(columns, column, of_other)) ||
                 (other.kind == CandidateKind::match &&
                  (fit(columns.plain[of_other], Role::target) == Fit::strong ||
                   has_word(columns.plain[of_other], vocabulary::expectations))) ||
                 (best.kind == CandidateKind::match && columns.values[of_other].is_pass_fail()));
  if (other.kind == CandidateKind::match && is_column && values.is_pass_fail() && !flags_failures)
    outweighs = false;
  return outweighs && !give_same_scores(columns.table, best, other);
}

/// Whether the best is named as "symbolic_correct" is, and no other column or pair could be a
/// result.
bool is_lone_verdict(const TableColumns& columns, std::span<const Candidate> all) {
  const std::size_t column = all.front().columns.front();
  const auto words = words_of(columns.plain[column]);
  return all.front().kind == CandidateKind::column && !words.empty() &&
         vocabulary::verdict_endings.has(words.back()) && columns.values[column].is_pass_fail() &&
         known_name(columns.table.columns[column]) &&
         std::ranges::all_of(all.subspan(1), [](const Candidate& it) {
           return it.standing == Standing::remote && it.kind == CandidateKind::column;
         });
}

/// Whether the table has nothing beside the candidate but one column for its ids, and, if it is of
/// several runs, their questions' words.
bool stands_alone(const TableColumns& columns, const Candidate& best, bool has_ids) {
  const ColumnIndexes rest = columns.free_where([&](std::size_t it) {
    const bool is_of_question =
        fit(columns.plain[it], Role::question_text) != Fit::no || columns.values[it].is_index ||
        (!columns.plain[it].empty() && !source_noun(columns.plain[it]).empty());
    return !std::ranges::contains(best.columns, it) && columns.is_own(it) &&
           columns.values[it].filled > 0 && !is_summary_label(columns.plain[it]) &&
           (best.kind != CandidateKind::runs || !is_of_question);
  });
  const bool is_plain =
      best.kind == CandidateKind::runs
          ? best.standing != Standing::remote && !is_metric(columns.meanings[best.columns.front()])
          : best.kind == CandidateKind::column &&
                (best.standing != Standing::remote ||
                 columns.meanings[best.columns.front()] == Meaning::cost);
  return is_plain && rest.size() <= (has_ids ? 0U : 1U) &&
         std::ranges::none_of(
             rest, [&](std::size_t it) { return columns.values[it].is_scored() && it > 0; });
}

/// Those that are named as a score is, and have nothing in them.
ColumnIndexes blank_scores(const TableColumns& columns) {
  const Preview& table = columns.table;
  return columns.free_where([&](std::size_t it) {
    if (columns.values[it].filled > 0) return false;
    const auto known = known_name(table.columns[it]);
    // An object that is null in some records has its members in other columns.
    const auto is_member = [&](const std::string& name) {
      return name.starts_with(table.columns[it] + ".");
    };
    return std::ranges::none_of(table.columns, is_member) && known && known->is_strong &&
           !has_word(columns.plain[it], vocabulary::people) &&
           fit(columns.plain[it], Role::error) == Fit::no && !known->is_lower_better;
  });
}

/// The named columns that agree with the best so far. They are read too, in case they differ
/// further down.
ColumnIndexes twins_of_best(const Preview& table, std::span<const Candidate> all) {
  ColumnIndexes twins;
  for (const Candidate& it : all.subspan(1)) {
    if (all.front().kind == CandidateKind::column && it.kind == CandidateKind::column &&
        it.standing == Standing::named && give_same_scores(table, all.front(), it))
      twins.push_back(it.columns.front());
  }
  return twins;
}

}  // namespace

/// Where the rows are the objects of a list inside each record, the record's own figures stand on
/// every one of them, and are not their score.
void AnswersProposer::keep_those_of_inner_list(std::vector<Candidate>& all) const {
  const std::string_view records = named_.records;
  const std::size_t at = records.find("[].");
  if (at == std::string_view::npos) return;
  const std::string_view list = records.substr(at + 3, records.find('[', at + 3) - at - 3);
  const auto is_outer = [&](const Candidate& candidate) {
    const auto inner = std::ranges::count_if(candidate.columns, [&](std::size_t it) {
      return table_.columns[it].starts_with(formatted("{}.", list));
    });
    return inner < (candidate.kind == CandidateKind::runs ? std::ssize(candidate.columns) : 1);
  };
  std::erase_if(all, is_outer);
}

void AnswersProposer::take_candidate(const Candidate& candidate) {
  ColumnIndexes scores = candidate.columns;
  if (candidate.kind == CandidateKind::count) {
    take(Role::successes, {scores.front()});
    take(Role::trials, {scores.back()});
    return;
  }
  if (candidate.kind == CandidateKind::match) {
    take(Role::target, {scores.front()});
    scores.erase(scores.begin());
    layout_.matches_targets = true;
    layout_.matching = named_.matching;
  }
  take_as(scores.size() == 1 ? layout_[Role::score].columns : layout_.runs, scores);
}

std::vector<Candidate> AnswersProposer::score_candidates() const {
  std::vector<Candidate> all =
      candidates_in(columns_, layout_.has(Role::model) || named_.shape == Shape::long_table);
  if (named_.shape == Shape::wide)
    std::erase_if(all, [](const Candidate& it) {
      return it.columns.size() < 2 || it.kind == CandidateKind::count;
    });
  keep_those_of_inner_list(all);
  if (!named_.pass_values.empty()) {
    const auto words = words_listed(named_.pass_values);
    const ColumnIndexes holders = columns_.free_where([&](std::size_t it) {
      const auto is_pass = [&](const std::string& cell) { return is_listed(words, cell); };
      const auto remarked = remarked_verdicts(columns_, it);
      return std::ranges::any_of(columns_.values[it].levels, is_pass) ||
             (remarked && std::ranges::any_of(remarked->pass_values, is_pass));
    });
    if (!holders.empty())
      all = mapped(holders, [](std::size_t it) {
        return Candidate{CandidateKind::column, {it}, Standing::named};
      });
  }
  return all;
}

bool AnswersProposer::is_best_known(std::span<const Candidate> all, bool is_seconded) const {
  const Candidate& best = all.front();
  const std::size_t column = best.columns.front();
  // The rate of all the errors is not the mean of each row's rate.
  const bool may_be_pooled = columns_.meanings[column] == Meaning::lower_metric &&
                             !columns_.values[column].is_whole &&
                             !error_rate_choices(columns_).empty();
  if (best.needs_consent || may_be_pooled) return false;
  // Where another column names each row's metric, there is only one for the values.
  if (layout_.has(Role::metric) && best.kind == CandidateKind::column &&
      table_.columns[column] == "score")
    return true;
  if (best.standing != Standing::named)
    return is_lone_verdict(columns_, all) ||
           stands_alone(columns_, best, layout_.has(Role::question));
  return std::ranges::none_of(all.subspan(1), [&](const Candidate& it) {
    return is_rival(columns_, it, best, is_seconded);
  });
}

AnswersProposer::Question AnswersProposer::find_score() {
  if (has_score()) return std::nullopt;
  std::vector<Candidate> all = score_candidates();
  const ColumnIndexes blank = blank_scores(columns_);
  if (!all.empty() && blank.empty()) {
    // Among many columns that stand alone, a few have names that happen to mean something.
    const auto is_board = [&](const Candidate& it) {
      return it.kind == CandidateKind::runs && it.columns.size() > most_metrics &&
             stands_alone(columns_, it, layout_.has(Role::question));
    };
    if (const auto board = std::ranges::find_if(all, is_board); board != all.end()) {
      take_candidate(*board);
      return std::nullopt;
    }
    const ColumnIndexes twins = twins_of_best(table_, all);
    if (is_best_known(all, !twins.empty())) {
      if (Question question = doubt_weights(all.front())) return question;
      take_candidate(all.front());
      take(Role::score, twins);
      return std::nullopt;
    }
  }
  ColumnIndexes numbers;
  for (const Candidate& it : all) {
    if (it.kind == CandidateKind::column && it.standing != Standing::remote)
      numbers.push_back(it.columns.front());
  }
  if (Question question = doubt_totals(numbers)) return question;
  return ask_for_score(std::move(all), blank);
}

}  // namespace noisefloor
