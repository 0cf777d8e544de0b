// Which columns could be a target and its prediction.
#include <algorithm>
#include <set>

#include "read/propose/candidates.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// Of predictions that are written as the targets are, at least this share are some target.
constexpr double least_known_share = 0.9;
/// A small table may have so many classes more than half of its rows.
constexpr std::size_t spare_classes = 2;
/// Of the options of a multiple choice.
constexpr double most_options = 26;
constexpr double highest_grade = 100;
/// In words. A longer name, such as "correctness_gold_ner_recall", is a metric's.
constexpr std::size_t longest_estimate_name = 3;
constexpr std::size_t rows_compared = 2000;
/// Predictions that hit their targets more often than once in so many rows were meant to.
constexpr std::ptrdiff_t rows_a_hit = 4;

std::span<const std::vector<std::string>> first_rows(const Preview& table) {
  return std::span(table.rows).first(std::min(table.rows.size(), rows_compared));
}

bool ever_agree(const Preview& table, std::size_t predictions, std::size_t targets) {
  return std::ranges::any_of(first_rows(table), [&](const auto& row) {
    return !row[targets].empty() && class_key(row[targets]) == class_key(row[predictions]);
  });
}

bool often_agree(const Preview& table, std::size_t predictions, std::size_t targets) {
  const auto rows = first_rows(table);
  const auto hits = std::ranges::count_if(rows, [&](const auto& row) {
    return !row[targets].empty() && class_key(row[targets]) == class_key(row[predictions]);
  });
  return hits * rows_a_hit >= std::ssize(rows);
}

/// A grade or a flag may stand under a name such as "correct" too, but a right answer is no score.
bool may_hold_answers(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  const Meaning meaning = columns.meanings[column];
  const bool has_other_words = values.verdicts > 0 && values.scores < values.filled;
  const bool is_grade = is_metric(meaning) && values.is_scored() && !has_other_words &&
                        (values.is_rate() || (!values.is_whole && values.most <= highest_grade));
  const bool is_named = has_word(columns.plain[column], vocabulary::sure_predictions) ||
                        has_word(columns.plain[column], vocabulary::sure_targets);
  return values.filled > 0 && columns.is_own(column) && meaning != Meaning::cost &&
         !values.is_index && (meaning != Meaning::bookkeeping || is_named) && !is_grade;
}

ColumnIndexes columns_with(const TableColumns& columns, const Words& words, const Words& barred) {
  ColumnIndexes found = columns.free_where([&](std::size_t it) {
    return has_word(columns.plain[it], words) && !has_word(columns.plain[it], barred) &&
           may_hold_answers(columns, it);
  });
  found.resize(std::min(found.size(), most_paired_columns));
  return found;
}

/// The ways to number the letters of one column so that they are the other's numbers.
std::vector<Matching> letterings(const TableColumns& columns, std::size_t one, std::size_t other) {
  if (columns.values[one].is_scored()) std::swap(one, other);
  const ColumnProfile& numbers = columns.values[other];
  const auto rows = first_rows(columns.table);
  const auto letters = std::ranges::count_if(
      rows, [&](const auto& row) { return option_letter(row[one]).has_value(); });
  if (2 * letters <= std::ssize(rows) || !numbers.is_scored() || !numbers.is_whole ||
      numbers.verdicts > 0 || numbers.most > most_options)
    return {};
  const auto is_zero = [&](const auto& row) { return parse_number(row[other]) == 0; };
  if (std::ranges::any_of(rows, is_zero)) return {Matching::a_is_0};
  return {Matching::a_is_1, Matching::a_is_0};
}

bool holds_lists(const Preview& table, std::size_t column) {
  const auto rows = first_rows(table);
  return 2 * std::ranges::count_if(rows, [&](auto& row) { return is_bracketed(row[column]); }) >
         std::ssize(rows);
}

/// Numbers that are estimated, and seldom hit, are scored by how far off they are.
std::vector<Candidate> error_candidates(const TableColumns& columns) {
  const auto numbers_with = [&](const Words& words, const Words& barred) {
    ColumnIndexes found = columns.free_where([&](std::size_t it) {
      const ColumnProfile& values = columns.values[it];
      return has_word(columns.plain[it], words) && !has_word(columns.plain[it], barred) &&
             values.is_scored() && !values.is_pass_fail() && !values.is_index &&
             words_of(columns.plain[it]).size() <= longest_estimate_name;
    });
    found.resize(std::min(found.size(), most_paired_columns));
    return found;
  };
  std::vector<Candidate> found;
  for (const std::size_t target : numbers_with(vocabulary::targets, vocabulary::sure_predictions)) {
    for (const std::size_t prediction :
         numbers_with(vocabulary::sure_predictions, vocabulary::sure_targets)) {
      const bool is_estimate = !often_agree(columns.table, prediction, target);
      found.push_back({.kind = Candidate::Kind::match,
                       .columns = {target, prediction},
                       .standing = is_estimate ? Standing::hinted : Standing::remote,
                       .matching = Matching::absolute_error});
      if (is_estimate)
        found.push_back({.kind = Candidate::Kind::match,
                         .columns = {target, prediction},
                         .standing = Standing::remote,
                         .matching = Matching::squared_error});
    }
  }
  return found;
}

std::vector<Candidate> class_candidates(const TableColumns& columns) {
  const auto is_sure = [&](std::size_t it, const Words& words) {
    return has_word(columns.plain[it], words);
  };
  const ColumnIndexes predictions =
      columns_with(columns, vocabulary::predictions, vocabulary::sure_targets);
  std::vector<Candidate> found;
  ColumnIndexes targets = columns_with(columns, vocabulary::targets, vocabulary::sure_predictions);
  // Beside "ground_truth", a "gpt4_answer" is no target.
  if (std::ranges::any_of(targets,
                          [&](std::size_t it) { return is_sure(it, vocabulary::sure_targets); }))
    std::erase_if(targets, [&](std::size_t it) {
      return (is_sure(it, vocabulary::model_families) || columns.plain[it].ends_with("_answer")) &&
             !is_sure(it, vocabulary::sure_targets);
    });
  for (const std::size_t target : targets) {
    ColumnIndexes runs{target};
    ColumnIndexes models{target};
    for (const std::size_t prediction : predictions) {
      // Of "answer" and "model_answer", only the first can be the target.
      const bool is_turned =
          !is_sure(target, vocabulary::sure_targets) && is_sure(prediction, vocabulary::targets) &&
          words_of(columns.plain[target]).size() > words_of(columns.plain[prediction]).size();
      if (prediction == target || is_turned) continue;
      const bool are_named = fit(columns.plain[target], Role::target) != Fit::no &&
                             is_sure(prediction, vocabulary::sure_predictions);
      // The order of a list may matter, as in a plan, or not, as in a set of labels.
      if (holds_lists(columns.table, target) && holds_lists(columns.table, prediction)) {
        for (const Matching matching : {Matching::same_items, Matching::equal})
          found.push_back({.kind = Candidate::Kind::match,
                           .columns = {target, prediction},
                           .standing = Standing::hinted,
                           .matching = matching});
        continue;
      }
      if (!are_written_alike(columns, prediction, target)) {
        for (const Matching matching : letterings(columns, prediction, target))
          found.push_back({.kind = Candidate::Kind::match,
                           .columns = {target, prediction},
                           .standing = Standing::hinted,
                           .matching = matching});
        const bool are_numbers_hit = columns.values[target].is_scored() &&
                                     !columns.values[target].is_rate() &&
                                     often_agree(columns.table, prediction, target);
        if (are_named || ever_agree(columns.table, prediction, target))
          found.push_back({Candidate::Kind::match,
                           {target, prediction},
                           are_numbers_hit ? Standing::hinted : Standing::remote});
        continue;
      }
      if (!are_named && !ever_agree(columns.table, prediction, target)) continue;
      found.push_back({Candidate::Kind::match,
                       {target, prediction},
                       are_named ? Standing::named : Standing::hinted});
      if (are_named && fit(columns.plain[prediction], Role::prediction) == Fit::no)
        runs.push_back(prediction);
      if (names_a_model(columns.plain[prediction])) models.push_back(prediction);
    }
    if (runs.size() > 2) {
      found.push_back({Candidate::Kind::match, runs, Standing::named});
    } else if (models.size() > 2) {
      found.push_back({Candidate::Kind::match, models, Standing::hinted});
    }
  }
  return found;
}

/// Where only one of a pair has a telling name, the other shows by its values: it has the same few
/// classes, or is often the very same.
std::vector<Candidate> half_named_candidates(const TableColumns& columns) {
  const auto are_partners = [&](std::size_t prediction, std::size_t target) {
    if (prediction == target ||
        (is_metric(columns.meanings[prediction]) && columns.values[prediction].is_scored() &&
         columns.values[prediction].verdicts == 0) ||
        has_word(columns.plain[prediction], vocabulary::shares) ||
        has_word(columns.plain[prediction], vocabulary::counting_words) ||
        !may_hold_answers(columns, prediction) || !may_hold_answers(columns, target))
      return false;
    const std::size_t classes = columns.values[target].levels.size();
    if (classes == 0) return often_agree(columns.table, prediction, target);
    return classes > 1 && ever_agree(columns.table, prediction, target) &&
           (are_written_alike(columns, prediction, target) ||
            (names_a_model(columns.plain[prediction]) &&
             often_agree(columns.table, prediction, target)));
  };
  std::vector<Candidate> found;
  for (const std::size_t target :
       columns_with(columns, vocabulary::targets, vocabulary::sure_predictions)) {
    ColumnIndexes runs{target};
    for (const std::size_t other : columns.free()) {
      if (runs.size() > most_paired_columns || !are_partners(other, target)) continue;
      found.push_back({Candidate::Kind::match, {target, other}, Standing::possible});
      runs.push_back(other);
    }
    if (runs.size() > 2)
      found.insert(found.begin(), {Candidate::Kind::match, runs, Standing::possible});
  }
  for (const std::size_t prediction :
       columns_with(columns, vocabulary::sure_predictions, vocabulary::sure_targets)) {
    const auto has_it = [&](const Candidate& it) {
      return std::ranges::contains(it.columns, prediction);
    };
    if (std::ranges::any_of(found, has_it)) continue;
    for (const std::size_t other : columns.free()) {
      if (found.size() < most_paired_columns &&
          !has_word(columns.plain[other], vocabulary::predictions) &&
          columns.values[other].most == columns.values[prediction].most &&
          are_partners(prediction, other))
        found.push_back({Candidate::Kind::match, {other, prediction}, Standing::possible});
    }
  }
  return found;
}

/// As "intent" and "llm_intent" are, or "label" and "gpt-4o_label".
std::vector<Candidate> namesake_candidates(const TableColumns& columns) {
  std::vector<Candidate> found;
  for (const std::size_t prediction : columns.free()) {
    const std::string& name = columns.plain[prediction];
    const std::string opening = name.substr(0, name.find('_'));
    if (!vocabulary::predictors.has(opening) && !has_word(opening, vocabulary::model_families))
      continue;
    for (const std::size_t target : columns.free_where([&](std::size_t it) {
           return name.ends_with("_" + columns.plain[it]) && !is_metric(columns.meanings[it]);
         })) {
      if (found.size() < most_paired_columns && may_hold_answers(columns, target) &&
          often_agree(columns.table, prediction, target))
        found.push_back({Candidate::Kind::match, {target, prediction}, Standing::hinted});
    }
  }
  return found;
}

}  // namespace

bool are_written_alike(const TableColumns& columns, std::size_t predictions, std::size_t targets) {
  const auto are_whole = [&](std::size_t it) {
    const ColumnProfile& values = columns.values[it];
    return values.scores == values.filled && values.is_whole && values.verdicts == 0;
  };
  if (are_whole(predictions) && are_whole(targets)) return columns.values[predictions].filled > 0;
  const auto& rows = columns.table.rows;
  std::set<std::string> classes;
  for (const auto& row : rows) {
    classes.insert(class_key(row[targets]));
    if (classes.size() > (rows.size() / 2) + spare_classes) return false;
  }
  const auto known = std::ranges::count_if(rows, [&](const auto& row) {
    return !row[predictions].empty() && classes.contains(class_key(row[predictions]));
  });
  return known > 0 &&
         static_cast<double>(known) >=
             least_known_share * static_cast<double>(columns.values[predictions].filled);
}

std::vector<Candidate> match_candidates(const TableColumns& columns) {
  std::vector<Candidate> found = class_candidates(columns);
  if (std::ranges::all_of(found,
                          [](const Candidate& it) { return it.standing == Standing::remote; })) {
    for (const Candidate& pair : half_named_candidates(columns)) {
      if (!std::ranges::contains(found, pair.columns, &Candidate::columns)) found.push_back(pair);
    }
  }
  for (const Candidate& pair : namesake_candidates(columns)) {
    if (!std::ranges::contains(found, pair.columns, &Candidate::columns)) found.push_back(pair);
  }
  std::ranges::move(error_candidates(columns), std::back_inserter(found));
  return found;
}

}  // namespace noisefloor
