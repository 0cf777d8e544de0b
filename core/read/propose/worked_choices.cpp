#include "read/propose/worked_choices.hpp"

#include <algorithm>
#include <map>

#include "read/table/vocabulary.hpp"
#include "read/table/worked_columns.hpp"
#include "read/totals/text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_error_rates = 4;
constexpr std::size_t fewest_rubric_grades = 3;
constexpr std::size_t rows_searched_for_labels = 40;
constexpr std::size_t most_labels_tried = 30;
/// Of the cells that are filled. A judge may now and then have left its rating out.
constexpr double least_labelled_share = 0.8;

/// Whether its name can stand in a formula.
bool can_be_a_term(std::string_view name) {
  return !name.empty() && name.find_first_of(",|/+") == std::string_view::npos;
}

Choice ratio_choice(const Preview& table, std::size_t top, std::size_t bottom) {
  return {"ratio", names_of(table, {top, bottom}, "/"),
          "All " + names_of(table, {top, bottom}, " over all ")};
}

/// The labels under which most of a column's first cells have a score.
std::vector<std::string> score_labels_in(const Preview& table, std::size_t column) {
  std::vector<std::vector<LabelledValue>> cells;
  Names labels;
  for (const auto& row : table.rows) {
    if (cells.size() == rows_searched_for_labels) break;
    if (is_no_score(row[column])) continue;
    auto& values = cells.emplace_back(labelled_values(row[column]));
    std::erase_if(values, [](const LabelledValue& it) {
      return !parse_cell(it.value) && !parse_count(it.value) && !parse_mark(it.value);
    });
    for (const LabelledValue& value : values) {
      for (const std::string_view label :
           {value.label, value.label.substr(value.label.rfind(' ') + 1)}) {
        if (labels.size() < most_labels_tried) labels.intern(plain_column_name(label));
      }
    }
  }
  std::vector<std::string> found = labels.all();
  std::erase_if(found, [&](const std::string& label) {
    const auto holders = std::ranges::count_if(cells, [&](const auto& values) {
      return std::ranges::count_if(values, [&](auto& it) { return has_label(it, label); }) == 1;
    });
    return names_a_setting(label) || vocabulary::rater_remarks.has(label) ||
           meaning_of(label) == Meaning::answer ||
           static_cast<double>(holders) < least_labelled_share * static_cast<double>(cells.size());
  });
  return found;
}

}  // namespace

std::vector<Choice> error_rate_choices(const TableColumns& columns) {
  const auto counts_of = [&](const Words& words) {
    return columns.where([&](std::size_t it) {
      const ColumnProfile& values = columns.values[it];
      return has_word(columns.plain[it], words) && values.is_scored() && values.is_whole &&
             values.least >= 0 && can_be_a_term(columns.table.columns[it]);
    });
  };
  std::vector<Choice> choices;
  for (const std::size_t top : counts_of(vocabulary::error_counts)) {
    for (const std::size_t bottom : counts_of(vocabulary::length_words)) {
      if (top != bottom && choices.size() < most_error_rates)
        choices.push_back(ratio_choice(columns.table, top, bottom));
    }
  }
  return choices;
}

std::vector<Choice> out_of_outcomes_choices(const Preview& table) {
  const auto counts_with = [&](const Words& words) {
    ColumnIndexes found;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const std::string plain = plain_column_name(table.columns[column]);
      const auto is_count = [&](const auto& row) {
        return is_no_score(row[column]) || all_digits(row[column]);
      };
      if (has_word(plain, words) && !has_word(plain, vocabulary::totals::rate_words) &&
          can_be_a_term(table.columns[column]) && std::ranges::all_of(table.rows, is_count))
        found.push_back(column);
    }
    return found;
  };
  ColumnIndexes cells;
  for (const std::string_view cell : vocabulary::totals::confusions.all()) {
    const auto found = std::ranges::find(table.columns, cell, lowercase);
    if (found != table.columns.end()) cells.push_back(found - table.columns.begin());
  }
  if (cells.size() == vocabulary::totals::confusions.all().size())
    return {{"score_col",
             names_of(table, {cells[0], cells[1]}, "+") + "/" + names_of(table, cells, "+"),
             "The accuracy"}};
  const ColumnIndexes passes = counts_with(vocabulary::totals::pass_counts);
  const ColumnIndexes failures = counts_with(vocabulary::totals::failure_counts);
  if (passes.size() != 1 || failures.empty() || std::ranges::contains(failures, passes.front()) ||
      std::ranges::any_of(table.columns, names_a_size))
    return {};
  const auto out_of = [&](const ColumnIndexes& others) {
    const ColumnIndexes all = with(passes, others);
    return Choice{"score_col", names_of(table, passes) + "/" + names_of(table, all, "+"),
                  names_of(table, passes) + " out of " + names_of(table, all, " + ")};
  };
  // Errors and skipped questions may count as failures, or not at all.
  if (failures.size() == 1) return {out_of(failures)};
  return {out_of(failures), out_of({failures.front()})};
}

std::vector<Choice> rubric_choices(const TableColumns& columns, std::span<const Candidate> all) {
  std::map<std::string_view, ColumnIndexes> by_word;
  for (const Candidate& candidate : all) {
    const std::size_t column = candidate.columns.front();
    const ColumnProfile& values = columns.values[column];
    const auto words = words_of(columns.plain[column]);
    if (candidate.kind != Candidate::Kind::column || words.size() < 2 || !values.is_whole ||
        values.verdicts > 0 || has_word(columns.plain[column], vocabulary::headline_openings) ||
        names_a_model(columns.plain[column]) || !can_be_a_term(columns.table.columns[column]))
      continue;
    for (const std::string_view word : {words.front(), words.back()}) {
      if (vocabulary::general_metrics.has(word)) by_word[word].push_back(column);
    }
  }
  std::vector<Choice> choices;
  for (auto& [word, grades] : by_word) {
    std::ranges::sort(grades);
    if (grades.size() >= fewest_rubric_grades && grades.size() <= most_metrics)
      choices.push_back({"score_col", names_of(columns.table, grades, "+"),
                         "The sum of " + names_of(columns.table, grades, ", ")});
  }
  return choices;
}

std::vector<Choice> labelled_choices(const TableColumns& columns) {
  std::vector<Choice> choices;
  for (const std::size_t column : columns.free()) {
    const std::string& name = columns.table.columns[column];
    if (columns.values[column].is_scored() || !can_be_a_term(name) ||
        fit(columns.plain[column], Role::question_text) != Fit::no)
      continue;
    const bool is_of_judge = has_word(columns.plain[column], vocabulary::judgements) ||
                             vocabulary::totals::summary_keys.has(columns.plain[column]);
    for (const std::string& label : score_labels_in(columns.table, column)) {
      if (is_of_judge || is_metric(meaning_of(label)))
        choices.push_back(
            {"score_col", formatted("{}.{}", name, label), formatted("{} in {}", label, name)});
    }
  }
  return choices;
}

std::optional<Choice> weighted_choice(const TableColumns& columns, const Candidate& candidate) {
  const ColumnIndexes weights = columns.free_where([&](std::size_t it) {
    const ColumnProfile& values = columns.values[it];
    return vocabulary::weights.has(columns.plain[it]) && values.is_scored() && values.least >= 0 &&
           values.varies() && !std::ranges::contains(candidate.columns, it);
  });
  const bool is_a_result =
      candidate.kind == Candidate::Kind::runs || candidate.standing <= Standing::likely;
  if (weights.empty() || !is_a_result || candidate.kind == Candidate::Kind::count)
    return std::nullopt;
  Choice choice = candidate.choice(columns.table);
  choice.label += ", weighted by " + columns.name(weights.front());
  choice.more.push_back({"weight_col", columns.name(weights.front())});
  return choice;
}

std::optional<Choice> pooled_choice(const TableColumns& columns, const Candidate& candidate) {
  const std::size_t top = candidate.columns.front();
  const ColumnProfile& values = columns.values[top];
  if (!can_be_a_term(columns.table.columns[top])) return std::nullopt;
  if (candidate.kind == Candidate::Kind::count) {
    const std::size_t total = candidate.columns.back();
    return candidate.standing <= Standing::likely && columns.values[total].varies() &&
                   can_be_a_term(columns.table.columns[total])
               ? std::optional(ratio_choice(columns.table, top, total))
               : std::nullopt;
  }
  if (candidate.kind != Candidate::Kind::column) return std::nullopt;
  // Points that never pass their question's weight may be out of it.
  for (const std::size_t worth : columns.free_where(
           [&](std::size_t it) { return vocabulary::weights.has(columns.plain[it]); })) {
    const auto fits = [&](const auto& row) {
      return !(parse_number(row[top]) > parse_number(row[worth]));
    };
    if (worth != top && !values.is_rate() && std::ranges::all_of(columns.table.rows, fits))
      return ratio_choice(columns.table, top, worth);
  }
  // Marks with halves in them are no count of passes, but are out of their full marks all the same.
  const ColumnIndexes full = columns.free_where([&](std::size_t it) {
    return it != top && vocabulary::full_marks.has(columns.plain[it]) &&
           columns.values[it].is_scored() && columns.values[it].least >= 1 &&
           columns.depth_of(it) == columns.depth_of(top) && columns.values[it].most >= values.most;
  });
  if (values.is_whole || full.empty() || !has_word(columns.plain[top], vocabulary::count_words))
    return std::nullopt;
  return ratio_choice(columns.table, top, full.front());
}

}  // namespace noisefloor
