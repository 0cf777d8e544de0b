#include "read/propose/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

using Kind = Candidate::Kind;

/// On fewer rows, scores may all be the same by chance.
constexpr std::size_t fewest_rows_of_a_setting = 4;
/// Two columns of so many rows do not have the same means by chance.
constexpr std::size_t fewest_rows_of_a_mean = 50;

/// A large whole number on the first column of each row, and never the same, is an id.
bool is_numeric_id(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  return column == 0 && values.is_whole && values.levels.empty() &&
         columns.meanings[0] == Meaning::unknown &&
         columns.groups_in(0) == columns.table.rows.size();
}

/// As "parse_failed" and "both_wrong" do: it flags some kind of failure, and may not be all of
/// them.
bool flags_one_failure(const TableColumns& columns, std::size_t column) {
  const auto says_which = [](std::string_view word) {
    return meaning_of(word) != Meaning::lower_metric && !vocabulary::qualifiers.has(word);
  };
  return columns.meanings[column] == Meaning::lower_metric &&
         columns.values[column].is_pass_fail() && !columns.table.columns[column].contains("↓") &&
         std::ranges::any_of(words_of(columns.plain[column]), says_which);
}

/// As "confidence.value" is, which takes its meaning from the key above it.
bool is_part_of_bookkeeping(const TableColumns& columns, std::size_t column) {
  const std::string& name = columns.table.columns[column];
  const std::size_t dot = name.rfind('.');
  return dot != std::string::npos && columns.meanings[column] == Meaning::unknown &&
         vocabulary::bookkeeping.has(plain_column_name(name.substr(0, dot)));
}

/// None for a column that is no score at all.
std::optional<Standing> standing_of(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  const std::string& plain = columns.plain[column];
  const Meaning meaning = columns.meanings[column];
  const bool marks_errors = fit(plain, Role::error) == Fit::strong && values.is_whole;
  if (!values.is_scored() || values.is_index || !columns.is_own(column) ||
      is_numeric_id(columns, column) || is_running_total(columns, column))
    return std::nullopt;
  if (marks_errors || is_call_status(columns, column) || is_part_of_bookkeeping(columns, column))
    return Standing::remote;
  if (flags_one_failure(columns, column)) return Standing::possible;
  const auto known = known_name(columns.table.columns[column]);
  if (known && known->is_strong)
    return belies_its_name(columns, column) ? Standing::hinted : Standing::named;
  const bool is_judgement = has_word(plain, vocabulary::judgements);
  if (holds_verdict_words(values) && values.least < values.most &&
      (meaning != Meaning::answer || is_judgement))
    return fit(plain, Role::score) == Fit::weak ? Standing::named : Standing::likely;
  if (vocabulary::settings.has(plain)) return std::nullopt;
  if (vocabulary::answer_lists.has(plain) || vocabulary::lists_of_targets.has(plain))
    return Standing::remote;
  if (meaning == Meaning::cost || meaning == Meaning::bookkeeping)
    return values.is_constant() ? std::nullopt : std::optional(Standing::remote);
  if (is_metric(meaning) || fit(plain, Role::score) == Fit::weak) return Standing::hinted;
  if (is_summary_label(plain)) return Standing::remote;
  if (values.is_constant() && values.scores >= fewest_rows_of_a_setting && !values.is_pass_fail() &&
      !names_a_model(plain))
    return std::nullopt;
  if (meaning == Meaning::answer)
    return values.is_pass_fail() && is_judgement ? Standing::possible : Standing::remote;
  return values.verdicts > 0 && !values.is_constant() ? Standing::hinted : Standing::possible;
}

/// Whether one column only repeats, on each row, the mean of another over that row's
/// question or run, as a fraction or in percent.
bool is_mean_of(const TableColumns& columns, std::size_t mean, std::size_t scores) {
  const ColumnProfile& values = columns.values[mean];
  if (mean == scores || values.is_whole ||
      values.filled < std::max(fewest_rows_of_a_mean, columns.table.rows.size()))
    return false;
  const double scale = columns.values[scores].is_rate() && !values.is_rate() ? 100 : 1;
  std::map<double, Count> by_mean;
  for (const auto& row : columns.table.rows) {
    Count& sum = by_mean.try_emplace(parse_cell(row[mean]).value_or(0), Count{0, 0}).first->second;
    sum = {sum.passed + parse_cell(row[scores]).value_or(0), sum.total + 1};
    if (2 * by_mean.size() > columns.table.rows.size()) return false;
  }
  return std::ranges::all_of(by_mean, [&](const auto& it) {
    return it.second.total > 1 &&
           std::abs((it.first / scale) - it.second.rate()) <= half_last_digit;
  });
}

/// NaN for a row that it gives no score.
double score_in(const Candidate& candidate, const std::vector<std::string>& row) {
  const double unscored = std::nan("");
  const std::string& first = row[candidate.columns.front()];
  const std::string& last = row[candidate.columns.back()];
  if (is_no_score(first)) return unscored;
  if (candidate.kind == Kind::words)
    return is_listed(mapped(candidate.pass_values, class_key), first) ? 1 : 0;
  if (candidate.kind == Kind::match)
    return matched_score(candidate.matching, last, first).value_or(unscored);
  if (candidate.kind == Kind::count)
    return parse_number(first).value_or(unscored) / parse_number(last).value_or(unscored);
  return parse_cell(first).value_or(0);
}

}  // namespace

Choice Candidate::choice(const Preview& table) const {
  const std::string first = names_of(table, {columns.front()});
  const ColumnIndexes rest(columns.begin() + 1, columns.end());
  switch (kind) {
    case Kind::words:
      return {"score_col",
              first,
              formatted("{} is {}", first, join(pass_values, " or ")),
              {{"pass_values", join(pass_values, ",")}}};
    case Kind::count:
      return {"score_col", names_of(table, columns, "/"), names_of(table, columns, " out of ")};
    case Kind::match: {
      const std::string predictions =
          (rest.size() > 1 ? "each of " : "") + names_of(table, rest, ", ");
      Choice pair{"target_col",
                  first,
                  matching_words(matching, predictions, first),
                  {{"prediction_col", names_of(table, rest)}}};
      if (matching != Matching::equal)
        pair.more.push_back({"match", std::string(name_of(matching))});
      return pair;
    }
    case Kind::runs:
      return {"score_col", names_of(table, columns), run_in_each_column};
    case Kind::column:
      break;
  }
  return {"score_col", first, first};
}

std::vector<Candidate> candidates_in(const TableColumns& columns, bool names_runs) {
  std::vector<Candidate> singles;
  std::vector<Candidate> worded;
  for (const std::size_t column : columns.free()) {
    const auto exited = zero_passes(columns, column);
    if (exited) worded.push_back(*exited);
    if (const auto ranked = first_rank_passes(columns, column)) worded.push_back(*ranked);
    const bool may_be_exit_status = exited && fit(columns.plain[column], Role::score) == Fit::no;
    if (const auto standing = standing_of(columns, column)) {
      singles.push_back({.kind = Kind::column,
                         .columns = {column},
                         .standing = may_be_exit_status ? Standing::remote : *standing,
                         .needs_consent = may_be_exit_status || may_be_no_result(columns, column)});
    } else if (!columns.values[column].is_scored() && columns.is_own(column)) {
      std::ranges::move(word_candidates(columns, column), std::back_inserter(worded));
    }
  }
  if (singles.size() <= most_paired_columns) {
    std::erase_if(singles, [&, others = singles](const Candidate& mean) {
      const std::size_t column = mean.columns.front();
      return std::ranges::any_of(others, [&](const Candidate& it) {
        return it.standing == Standing::named &&
               !columns.values[it.columns.front()].is_constant() &&
               is_mean_of(columns, column, it.columns.front()) &&
               !is_mean_of(columns, it.columns.front(), column);
      });
    });
  }
  std::vector<Candidate> all = count_candidates(columns);
  // A count of successes is hardly a score by itself, and its total is none.
  std::erase_if(singles, [&](const Candidate& single) {
    return std::ranges::any_of(all, [&](const Candidate& count) {
      return count.columns.back() == single.columns.front();
    });
  });
  for (Candidate& single : singles) {
    const auto counts_it = [&](const Candidate& count) {
      const bool is_verdict = columns.values[single.columns.front()].is_pass_fail();
      return count.columns.front() == single.columns.front() &&
             (count.standing == Standing::named || !is_verdict);
    };
    if (std::ranges::any_of(all, counts_it)) single.standing = Standing::remote;
  }
  const std::vector<Candidate> runs =
      names_runs ? std::vector<Candidate>{} : run_candidates(columns, singles);
  std::vector<Candidate> matches = match_candidates(columns);
  if (names_runs) std::erase_if(matches, [](const Candidate& it) { return it.columns.size() > 2; });
  for (const auto& group : {runs, singles, worded})
    all.insert(all.end(), group.begin(), group.end());
  // Neither half of a pair is a score, unless its own name says so.
  std::erase_if(all, [&](const Candidate& it) {
    const auto has_it = [&](const Candidate& match) {
      return match.standing <= Standing::hinted &&
             std::ranges::contains(match.columns, it.columns.front());
    };
    return it.columns.size() == 1 && it.standing >= Standing::possible &&
           std::ranges::any_of(matches, has_it);
  });
  all.insert(all.end(), matches.begin(), matches.end());

  const auto is_flat = [&](const Candidate& it) {
    const ColumnProfile& values = columns.values[it.columns.front()];
    // A run may well be "correct" on every question.
    const bool is_clean_sweep = it.standing == Standing::hinted && holds_verdict_words(values) &&
                                is_metric(columns.meanings[it.columns.front()]);
    return it.kind == Kind::column && values.is_constant() && !is_clean_sweep;
  };
  // People most often report a share of right answers, so of equal standing that comes first.
  const auto is_graded = [&](const Candidate& it) {
    return it.kind == Kind::column && !columns.values[it.columns.front()].is_pass_fail();
  };
  std::ranges::stable_sort(all, {}, [&](const Candidate& it) {
    const bool is_several = it.kind == Kind::runs || it.columns.size() > 2;
    // A constant comes after all that vary and look like a result.
    const Standing place =
        is_flat(it) ? std::max(it.standing, it.standing == Standing::named ? Standing::hinted
                                                                           : Standing::possible)
                    : it.standing;
    const std::string_view plain = columns.plain[it.columns.front()];
    return std::tuple(place, is_flat(it), it.standing, !is_several, is_graded(it),
                      !vocabulary::verdicts.has(plain),
                      !vocabulary::verdict_endings.has(plain.substr(plain.rfind('_') + 1)));
  });
  put_disguised_pairs_first(columns, all);
  return all;
}

bool gives_one_score(const Preview& table, const Candidate& candidate) {
  std::optional<double> first;
  return std::ranges::all_of(table.rows, [&](const auto& row) {
    const double score = score_in(candidate, row);
    if (!first && !std::isnan(score)) first = score;
    return std::isnan(score) || score == first;
  });
}

bool give_same_scores(const Preview& table, const Candidate& a, const Candidate& b) {
  if (a.kind == Kind::runs || b.kind == Kind::runs || a.columns.size() > 2 || b.columns.size() > 2)
    return false;
  const auto is_worked_out = [](const Candidate& it) {
    return it.kind == Kind::count || measures_error(it.matching);
  };
  const double tolerance = is_worked_out(a) || is_worked_out(b) ? half_last_digit : 0;
  return std::ranges::all_of(table.rows, [&](const auto& row) {
    const auto [x, y] = std::pair(score_in(a, row), score_in(b, row));
    return std::abs(x - y) <= tolerance || (std::isnan(x) && std::isnan(y)) ||
           is_summary_label(row.front());
  });
}

}  // namespace noisefloor
