#include "read/table/layout.hpp"

#include <algorithm>
#include <utility>

#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

/// Of each of the `column_options`.
constexpr std::array named_roles{
    Role::question, Role::model,         Role::score,      Role::cluster,      Role::repeat,
    Role::tag,      Role::question_hash, Role::benchmark,  Role::seed,         Role::label,
    Role::cost,     Role::target,        Role::prediction, Role::answer_weight};
static_assert(named_roles.size() == column_options.size());

constexpr auto shown_roles =
    std::to_array<std::pair<Role, const char*>>({{Role::question, "question"},
                                                 {Role::model, "model"},
                                                 {Role::score, "score"},
                                                 {Role::successes, "successes"},
                                                 {Role::trials, "trials"},
                                                 {Role::cluster, "cluster"},
                                                 {Role::source, "source"},
                                                 {Role::repeat, "sample"},
                                                 {Role::tag, "tag"},
                                                 {Role::metric, "metric"},
                                                 {Role::judge, "judge"},
                                                 {Role::benchmark, "benchmark"},
                                                 {Role::seed, "seed"},
                                                 {Role::label, "label"},
                                                 {Role::cost, "cost"},
                                                 {Role::target, "target"},
                                                 {Role::error, "error"},
                                                 {Role::question_text, "question_text"},
                                                 {Role::target_text, "target_text"},
                                                 {Role::answer_text, "answer_text"}});

/// Of rivals that agree, the first stands for all.
std::string option_value(const Preview& table, const Layout& layout, Role role) {
  const auto& [columns, joined, set_by] = layout[role];
  if (columns.empty()) return no_column;
  return names_of(table, joined || role == Role::tag ? columns : ColumnIndexes{columns.front()});
}

/// To name a column of splits as a tag is to pool them all, which nobody has agreed to yet.
bool may_gain_training_rows(const Preview& table, const Layout& layout) {
  const RoleColumns& tags = layout[Role::tag];
  return tags.set_by != SetBy::user && std::ranges::any_of(tags.columns, [&](std::size_t it) {
           return vocabulary::splits.has(plain_column_name(table.columns[it])) &&
                  vocabulary::held_out_splits.has(plain_column_name(table.rows.front()[it]));
         });
}

std::vector<Setting> pinned_options(const Preview& table, const Layout& layout,
                                    const Columns& named) {
  if (layout.has(Role::version)) return {};
  const auto value = [&](Role role) { return option_value(table, layout, role); };
  const bool is_transposed = layout.shape() == Shape::transposed;
  std::string ids = is_transposed ? column_headers : value(Role::question);
  if (named.question == row_numbers) ids = row_numbers;
  std::vector<Setting> pinned{{"shape", std::string(name_of(layout.shape()))},
                              {"question_col", ids}};
  if (layout.is_ratio) {
    pinned.push_back({"ratio", value(Role::score) + "/" + value(Role::answer_weight)});
  } else if (layout.has(Role::trials)) {
    pinned.push_back({"score_col", value(Role::successes) + "/" + value(Role::trials)});
  } else if (!is_transposed) {
    pinned.push_back({layout.matches_targets ? "prediction_col" : "score_col",
                      layout.runs.empty() ? value(Role::score) : names_of(table, layout.runs)});
  }
  if (layout.is_weighted()) pinned.push_back({"weight_col", value(Role::answer_weight)});
  for (const Role role :
       {Role::model, Role::repeat, Role::seed, Role::benchmark, Role::tag, Role::cost})
    if (role != Role::tag || !may_gain_training_rows(table, layout))
      pinned.push_back({option_of(role)->name, value(role)});
  // A later file may bring clusters or labels, and to pass over those would overstate its evidence.
  for (const Role role : {Role::target, Role::cluster, Role::label}) {
    if (layout.has(role)) pinned.push_back({option_of(role)->name, value(role)});
  }
  return pinned;
}

/// Empty for a plain table, in which nothing else could have been the score.
std::string score_words(const Preview& table, const Layout& layout, const Columns& named) {
  const auto name = [&](Role role) { return quote(option_value(table, layout, role)); };
  if (layout.is_ratio)
    return formatted("the sum of {} over the sum of {}", name(Role::score),
                     name(Role::answer_weight));
  if (layout.has(Role::trials))
    return formatted("{} out of {}", name(Role::successes), name(Role::trials));
  if (layout.matches_targets)
    return (measures_error(layout.matching) ? "" : "whether ") +
           matching_words(layout.matching,
                          layout.runs.empty() ? name(Role::score) : "each run's column",
                          name(Role::target));
  if (!layout.metrics.empty()) return "";
  if (layout.shape() != Shape::long_table)
    return layout.runs.empty() ? "in a column for each question" : "in a column for each run";
  if (!named.pass_values.empty())
    return formatted("whether {} is {}", name(Role::score),
                     quote(replace_all(named.pass_values, ",", " or ")));
  const std::string plain = plain_column_name(table.columns[layout[Role::score].columns.front()]);
  const ColumnIndexes& ids = layout[Role::question].columns;
  const bool has_usual_ids =
      ids.size() == 1 && (ids.front() == 0 || names_questions(table.columns[ids.front()]));
  const bool is_plain = layout.unused.empty() && has_usual_ids &&
                        fit(plain, Role::score) == Fit::strong &&
                        layout[Role::score].columns.size() == 1 && !layout.has(Role::label) &&
                        !layout.is_weighted() && !named.takes_one_row_an_id();
  return is_plain ? "" : "the column " + name(Role::score);
}

std::string row_words(const Preview& table, const Layout& layout, const Columns& named) {
  if (layout.shape() == Shape::transposed) return "one run";
  const bool is_one_answer = layout.runs.empty() && !layout.has(Role::trials);
  const std::string id =
      layout.has(Role::question) ? " " + quote(option_value(table, layout, Role::question)) : "";
  if (id.empty()) return is_one_answer ? "one answer" : "one question";
  std::string words =
      (is_one_answer ? "one answer, to the question in" : "one question, named in") + id;
  if (named.takes_one_row_an_id())
    words += formatted(", and only the {} of a question's rows counts", name_of(*named.same_id));
  return words;
}

}  // namespace

const ColumnOption* option_of(Role role) {
  const auto named = std::ranges::find(named_roles, role);
  return named == named_roles.end() ? nullptr : &column_options.at(named - named_roles.begin());
}

std::string names_of(const Preview& table, const ColumnIndexes& columns, std::string_view between) {
  const auto name = [&](std::size_t it) -> std::string {
    return table.columns[it].empty() ? unnamed_column : table.columns[it];
  };
  return join(mapped(columns, name), between);
}

Preview abridged(const Preview& table) {
  constexpr std::size_t rows_shown = 5;
  constexpr std::size_t columns_shown = 60;
  constexpr std::size_t bytes_shown = 40;
  const auto first_of = [&](const std::vector<std::string>& cells) {
    return std::span(cells).first(std::min(cells.size(), columns_shown));
  };
  const auto names = first_of(table.columns);
  Preview shown{{names.begin(), names.end()}, {}};
  for (const auto& row : std::span(table.rows).first(std::min(table.rows.size(), rows_shown))) {
    shown.rows.push_back(mapped(
        first_of(row), [](const std::string& cell) { return shortened(cell, bytes_shown); }));
  }
  return shown;
}

Problem column_question(const Preview& table, Role role, const ColumnIndexes& candidates, Code code,
                        std::string message) {
  Problem problem{.code = code, .message = std::move(message), .preview = abridged(table)};
  const ColumnOption* option = option_of(role);
  for (const std::size_t column : candidates) {
    const std::string name = names_of(table, {column});
    if (option == nullptr || (column > 0 && name == unnamed_column)) continue;
    problem.choices.push_back({option->name, name, name});
  }
  return problem;
}

ColumnUse use_of(const Preview& table, const Layout& layout, const Columns& named) {
  ColumnUse use{.unused = layout.unused,
                .pinned = pinned_options(table, layout, named),
                .score = score_words(table, layout, named),
                .row = row_words(table, layout, named)};
  if (!layout.has(Role::question))
    use.roles.emplace_back("question", layout.questions.empty() ? row_numbers : column_headers);
  for (const auto& [role, name] : shown_roles) {
    if (!layout.has(role)) continue;
    use.roles.emplace_back(role == Role::score && layout.matches_targets ? "prediction" : name,
                           names_of(table, layout[role].columns));
    use.set_by[use.roles.back().first] =
        layout.has(Role::version) ? SetBy::format : layout[role].set_by;
  }
  if (layout.is_ratio || layout.is_weighted()) {
    const std::string weights = names_of(table, layout[Role::answer_weight].columns);
    use.roles.emplace_back(layout.is_ratio ? "bottom" : "weight", weights);
    use.set_by[use.roles.back().first] = SetBy::user;
    if (layout.is_weighted()) use.score += ", weighted by " + quote(weights);
  }
  return use;
}

}  // namespace noisefloor
