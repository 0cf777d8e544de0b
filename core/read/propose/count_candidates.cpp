// Which columns could be a count of successes and its total.
#include <algorithm>
#include <cmath>

#include "read/propose/candidates.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

using Kind = Candidate::Kind;

/// Further on, a share that is written with two decimals fits any count.
constexpr std::size_t rows_of_a_running_total = 90;
constexpr std::size_t highest_usual_grade = 10;

/// Whether some column of rates is the count over the total on every row, as a fraction or in
/// percent.
bool is_borne_out(const TableColumns& columns, std::size_t count, std::size_t total) {
  const auto states_it = [&](std::size_t column) {
    const ColumnProfile& values = columns.values[column];
    const double scale = values.is_rate() ? 1 : 100;
    return !values.is_whole && std::ranges::all_of(columns.table.rows, [&](const auto& row) {
      const auto stated = parse_cell(row[column]);
      const double own =
          parse_number(row[count]).value_or(0) / parse_number(row[total]).value_or(0);
      return !stated || std::isnan(own) || std::abs((*stated / scale) - own) <= half_last_digit;
    });
  };
  return !columns.free_where(states_it).empty();
}

/// As "true_positives" and "num_positives" are: the total is named for what both count.
bool count_one_thing(const TableColumns& columns, std::size_t count, std::size_t total) {
  const auto words = words_of(columns.plain[total]);
  return words.size() == 2 && vocabulary::counting_words.has(words.front()) &&
         columns.plain[count].ends_with(formatted("_{}", words.back())) &&
         !has_word(columns.plain[count], vocabulary::counting_words) &&
         columns.values[count].is_whole && columns.values[count].least >= 0 &&
         std::ranges::none_of(columns.table.rows, [&](const auto& row) {
           return parse_number(row[count]) > parse_number(row[total]);
         });
}

}  // namespace

bool is_running_total(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  const auto& rows = columns.table.rows;
  if (vocabulary::row_counters.has(columns.plain[column]) || values.verdicts > 0 ||
      values.is_pass_fail() || values.scores < rows.size())
    return false;
  const double scale = values.is_rate() ? 1 : 100;
  std::array<std::size_t, 2> steps{};
  double passes = 0;
  for (std::size_t at = 0; at < std::min(rows.size(), rows_of_a_running_total); ++at) {
    const double cell = parse_cell(rows[at][column]).value_or(-1);
    const auto so_far = static_cast<double>(at + 1);
    const double now = values.is_whole ? cell : std::round(cell / scale * so_far);
    if ((now != passes && now != passes + 1) ||
        (!values.is_whole && std::abs((now / so_far) - (cell / scale)) > half_last_digit))
      return false;
    ++steps.at(now > passes ? 1 : 0);
    passes = now;
  }
  // Grades in rising order go up by one too, but only a few times.
  return steps[0] > 0 && steps[1] > (values.is_whole ? highest_usual_grade : 2) &&
         steps[0] + steps[1] >= highest_usual_grade;
}

std::vector<Candidate> count_candidates(const TableColumns& columns) {
  const auto are_counts = [&](std::size_t it) {
    const ColumnProfile& values = columns.values[it];
    return values.is_scored() && values.verdicts == 0 && !values.is_index &&
           columns.meanings[it] != Meaning::cost;
  };
  const auto is_usual = [&](std::size_t it) {
    return fit(columns.plain[it], Role::successes) == Fit::strong ||
           vocabulary::counted_verdicts.has(columns.plain[it]);
  };
  const ColumnIndexes totals = columns.free_where([&](std::size_t it) {
    return are_counts(it) && !is_usual(it) &&
           (has_word(columns.plain[it], vocabulary::total_words) ||
            vocabulary::full_marks.has(columns.plain[it]));
  });
  std::vector<Candidate> found;
  for (const std::size_t count : columns.free_where([&](std::size_t it) {
         return are_counts(it) && has_word(columns.plain[it], vocabulary::count_words);
       })) {
    for (const std::size_t total : totals) {
      const ColumnProfile& values = columns.values[count];
      const bool are_usual =
          is_usual(count) && fit(columns.plain[total], Role::trials) == Fit::strong;
      const bool may_be_verdicts =
          values.most <= 1 && fit(columns.plain[count], Role::successes) == Fit::no;
      const auto fits = [&](const auto& row) {
        return !(parse_number(row[count]) > parse_number(row[total]));
      };
      if (are_usual && (values.is_whole || !may_be_verdicts)) {
        const bool is_unsure =
            may_be_verdicts && vocabulary::unsure_trials.has(columns.plain[total]);
        found.push_back(
            {Kind::count, {count, total}, is_unsure ? Standing::likely : Standing::named});
      } else if (count != total && !may_be_verdicts && values.is_whole && values.least >= 0 &&
                 columns.values[total].is_whole && std::ranges::all_of(columns.table.rows, fits)) {
        found.push_back({Kind::count, {count, total}, Standing::likely});
      }
    }
  }
  // Whatever was counted, a rate beside the counts shows which is out of which.
  ColumnIndexes counts = columns.free_where([&](std::size_t it) {
    return are_counts(it) && columns.values[it].is_whole &&
           (columns.values[it].most > 1 || has_word(columns.plain[it], vocabulary::counting_words));
  });
  std::ranges::stable_partition(counts, [&](std::size_t it) {
    return has_word(columns.plain[it], vocabulary::counting_words);
  });
  counts.resize(std::min(counts.size(), most_paired_columns));
  for (const std::size_t count : counts) {
    for (const std::size_t total : counts) {
      const ColumnIndexes pair{count, total};
      if (count != total && !std::ranges::contains(found, pair, &Candidate::columns) &&
          is_borne_out(columns, count, total))
        found.push_back({Kind::count, pair, Standing::hinted});
    }
  }
  for (const std::size_t total : counts) {
    for (const std::size_t count : columns.free_where(are_counts)) {
      const ColumnIndexes pair{count, total};
      if (count_one_thing(columns, count, total) &&
          !std::ranges::contains(found, pair, &Candidate::columns))
        found.push_back({Kind::count, pair, Standing::possible});
    }
  }
  return found;
}

}  // namespace noisefloor
