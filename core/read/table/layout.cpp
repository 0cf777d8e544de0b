#include "read/table/layout.hpp"

#include <algorithm>
#include <utility>

namespace noisefloor {
namespace {

/// Of each of the `column_options`.
constexpr std::array named_roles{Role::question, Role::model, Role::score,        Role::cluster,
                                 Role::sample,   Role::tag,   Role::question_hash};
static_assert(named_roles.size() == column_options.size());

class LayoutFinder {
 public:
  LayoutFinder(const Preview& table, const std::string& file, std::uint32_t line)
      : table_(table), file_(file), line_(line), taken_(table.columns.size()) {
    for (const std::string& name : table.columns) plain_.push_back(plain_column_name(name));
  }

  Layout find(const Columns& named) {
    for (std::size_t i = 0; i < named_roles.size(); ++i) {
      const std::string& names = named.*column_options.at(i).column;
      if (!names.empty()) take_named(named_roles.at(i), names);
    }
    if (named.score.empty()) take_counts();
    for (std::size_t index = 0; index < layout_.roles.size(); ++index) {
      const auto role = static_cast<Role>(index);
      const bool is_count = role == Role::successes || role == Role::trials;
      if (is_count || (role == Role::score && layout_.has(Role::trials))) continue;
      if (!layout_.has(role)) take_usual(role);
    }
    if (!layout_.has(Role::question)) take_row_labels();
    if (!layout_.has(Role::score) && !layout_.has(Role::trials)) take_unnamed_scores();
    return layout_;
  }

 private:
  [[nodiscard]] std::vector<std::size_t> columns_where(const auto& condition) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < plain_.size(); ++column) {
      if (condition(column)) found.push_back(column);
    }
    return found;
  }

  [[nodiscard]] std::vector<std::size_t> fitting(Role role, Fit wanted) const {
    return columns_where([&](std::size_t column) {
      // A "status" or "result" full of other words is no score.
      return !taken_[column] && fit(plain_[column], role) == wanted &&
             (role != Role::score || wanted == Fit::strong || holds_scores(table_, column));
    });
  }

  [[nodiscard]] std::vector<std::size_t> called(std::string_view name) const {
    auto found = columns_where([&](std::size_t column) { return table_.columns[column] == name; });
    if (!found.empty()) return found;
    return columns_where([&](std::size_t column) {
      return plain_[column] == plain_column_name(name) && !name.contains('.');
    });
  }

  void take(Role role, const std::vector<std::size_t>& columns) {
    for (const std::size_t column : columns) {
      check_unique(column);
      taken_[column] = true;
      layout_[role].columns.push_back(column);
    }
  }

  void check_unique(std::size_t column) const {
    if (std::ranges::count(table_.columns, table_.columns[column]) == 1) return;
    refuse({.code = "duplicate_column",
            .message = formatted("Two columns are called {}. Rename or remove one.",
                                 quote(table_.columns[column])),
            .file = file_,
            .line = line_});
  }

  void take_named(Role role, std::string_view names) {
    if (const auto parts = split(names, '/');
        role == Role::score && called(names).empty() && parts.size() == 2) {
      take_named(Role::successes, parts[0]);
      take_named(Role::trials, parts[1]);
      return;
    }
    const bool may_join = role != Role::score && called(names).empty();
    layout_[role].joined = may_join && names.contains(',');
    for (const std::string_view name : may_join ? split(names, ',') : std::vector{names}) {
      const auto found = called(trim(name));
      if (!found.empty()) {
        take(role, found);
        continue;
      }
      const std::string_view near = nearest(name, table_.columns);
      ask(role, columns_where([](std::size_t) { return true; }), "unknown_column",
          formatted("There is no column {}.{} The columns are {}.", quote(name),
                    near.empty() ? "" : " Did you mean " + quote(near) + "?",
                    quote_some(table_.columns, 40)));
    }
  }

  void take_usual(Role role) {
    auto found = fitting(role, Fit::strong);
    // A weak name for the sample is safe to use beside a strong one, as in seed × epoch.
    if (found.empty() || role == Role::sample) {
      const auto weak = fitting(role, Fit::weak);
      found.insert(found.end(), weak.begin(), weak.end());
    }
    // Beside an id, the question's text and name are no rivals.
    const auto is_id = [&](std::size_t column) { return plain_[column] == "id"; };
    if (role == Role::question && std::ranges::any_of(found, is_id)) {
      std::erase_if(found, [&](std::size_t column) {
        return is_one_of(plain_[column], {"question", "prompt", "problem", "name"});
      });
    }
    take(role, found);
    layout_[role].joined = role == Role::sample;
  }

  /// Successes out of trials.
  void take_counts() {
    const auto trials = fitting(Role::trials, Fit::strong);
    auto successes = fitting(Role::successes, Fit::strong);
    const bool is_plain = !successes.empty();
    if (!is_plain) {
      successes = columns_where([&](std::size_t column) {
        return is_one_of(plain_[column], {"passed", "correct", "resolved", "solved", "success"}) &&
               std::ranges::any_of(table_.rows,
                                   [&](const auto& row) { return all_digits(row[column]); });
      });
    }
    if (trials.empty() || successes.empty()) return;
    const auto exceeds_one = [&](const auto& row) {
      return parse_number(row[successes.front()]) > 1;
    };
    if (!is_plain && is_one_of(plain_[trials.front()], {"attempts", "n"}) &&
        std::ranges::none_of(table_.rows, exceeds_one)) {
      ask_if_counted(successes.front(), trials.front());
    }
    take(Role::successes, successes);
    take(Role::trials, trials);
  }

  /// "Passed, in 3 attempts" and "1 passed of 3 attempts" look alike.
  [[noreturn]] void ask_if_counted(std::size_t successes, std::size_t trials) const {
    const std::string& passed = table_.columns[successes];
    const std::string& out_of = table_.columns[trials];
    Problem problem = column_question(
        table_, Role::score, {successes}, "choose_column",
        formatted("Is {} the score, or a count out of {}?", quote(passed), quote(out_of)));
    problem.choices.push_back({"score_col", formatted("{}/{}", passed, out_of),
                               formatted("{} out of {}", passed, out_of)});
    problem.file = file_;
    problem.line = line_;
    refuse(problem);
  }

  /// A data frame's index is saved as a first column with no name.
  void take_row_labels() {
    if (!plain_.empty() && plain_.front().empty() && !layout_.has(Role::model)) {
      take(Role::question, {0});
      return;
    }
    ask(Role::question, columns_where([&](std::size_t column) { return !taken_[column]; }),
        "choose_column",
        formatted(
            "Which column says which question a row is about?{}",
            layout_.has(Role::model) ? " If each row is a whole run, transpose the table." : ""));
  }

  void take_unnamed_scores() {
    const auto scores = columns_where([&](std::size_t column) {
      return !taken_[column] && !table_.columns[column].empty() &&
             !table_.columns[column].starts_with("Unnamed: ") &&
             !is_summary_label(plain_[column]) && holds_scores(table_, column);
    });
    if (scores.size() == 1) {
      take(Role::score, scores);
      layout_.is_score_guessed = true;
    } else if (scores.empty() || layout_.has(Role::model)) {
      const auto free = columns_where([&](std::size_t column) { return !taken_[column]; });
      ask(Role::score, scores.empty() ? free : scores, "choose_column",
          free.empty() ? "No column holds scores. Add one, or give the resolved ids alone."
                       : "Which column holds the score?");
    } else {
      for (const std::size_t column : scores) {
        check_unique(column);
        taken_[column] = true;
      }
      layout_.runs = scores;
      for (std::size_t column = 0; column < taken_.size(); ++column) {
        if (!taken_[column] && !plain_[column].empty()) {
          layout_.unused.push_back(table_.columns[column]);
        }
      }
    }
  }

  [[noreturn]] void ask(Role role, const std::vector<std::size_t>& candidates, Code code,
                        std::string message) const {
    Problem problem = column_question(table_, role, candidates, code, std::move(message));
    problem.file = file_;
    problem.line = line_;
    refuse(problem);
  }

  const Preview& table_;
  const std::string& file_;
  std::uint32_t line_;
  std::vector<std::string> plain_;
  std::vector<bool> taken_;
  Layout layout_;
};

}  // namespace

bool holds_scores(const Preview& table, std::size_t column) {
  std::ptrdiff_t balance = 0;
  for (const auto& row : table.rows) {
    if (column >= row.size() || row[column].empty()) continue;
    balance += parse_score(row[column]) || parse_count(row[column]) ? 1 : -1;
  }
  return balance >= 0;
}

Problem column_question(const Preview& table, Role role, const std::vector<std::size_t>& candidates,
                        Code code, std::string message) {
  constexpr std::size_t rows_shown = 5;
  constexpr std::size_t columns_shown = 60;
  Problem problem{.code = code, .message = std::move(message)};
  const auto* named = std::ranges::find(named_roles, role);
  for (const std::size_t column : candidates) {
    const std::string& name = table.columns[column];
    if (named == named_roles.end() || name.empty()) continue;
    problem.choices.push_back({column_options.at(named - named_roles.begin()).name, name, name});
  }
  const auto abridged = [&](const std::vector<std::string>& cells) {
    return mapped(std::span(cells).first(std::min(cells.size(), columns_shown)),
                  [](const std::string& cell) { return shortened(cell, 40); });
  };
  problem.preview.columns = abridged(table.columns);
  for (const auto& row : std::span(table.rows).first(std::min(table.rows.size(), rows_shown))) {
    problem.preview.rows.push_back(abridged(row));
  }
  return problem;
}

Layout find_layout(const Preview& table, const Columns& named, const std::string& file,
                   std::uint32_t header_line) {
  return LayoutFinder(table, file, header_line).find(named);
}

}  // namespace noisefloor
