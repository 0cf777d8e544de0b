#include "read/table/table_builder.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/table/by_scorer.hpp"
#include "read/text/json_cursor.hpp"
#include "read/text/score_text.hpp"
#include "scores/csv_cell.hpp"
#include "scores/scores.hpp"

namespace noisefloor {
namespace {

/// For names, which are mostly too short to be worth a call of `memcmp`.
bool same_text(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  const auto same_four = [&](std::size_t at) {
    std::array<std::uint32_t, 2> words{};
    std::memcpy(&words.front(), &a[at], 4);
    std::memcpy(&words.back(), &b[at], 4);
    return words.front() == words.back();
  };
  if (a.size() < 4) return std::ranges::mismatch(a, b).in1 == a.end();
  // They mostly differ at their ends.
  for (std::size_t left = a.size(); left > 4; left -= 4) {
    if (!same_four(left - 4)) return false;
  }
  return same_four(0);
}

/// A cell holds one tag, or several as a JSON list.
std::vector<std::string> tags_in(std::string_view cell, const std::string& file) {
  if (cell == "[]") return {};
  if (!cell.starts_with("[\"") || !cell.ends_with("\"]")) return {std::string(cell)};
  std::vector<std::string> tags;
  const JsonValue list = read_json(std::make_shared<MemorySource>(file, std::string(cell)));
  tags.reserve(list.children.size());
  for (const JsonValue& tag : list.children) tags.push_back(tag.text);
  return tags;
}

}  // namespace

TableBuilder::TableBuilder(Recording& recording, std::vector<std::string> header, Columns named,
                           std::uint32_t header_line)
    : scores(recording),
      recording_(recording),
      named_(std::move(named)),
      header_line_(header_line),
      preview_{std::move(header), {}} {
  recording.same_name = SameName::one_run;
  for (const ColumnOption& option : column_options)
    recording.options_used.emplace_back(option.name);
}

std::optional<std::size_t> TableBuilder::column_for(std::string_view key, std::uint32_t line) {
  if (const Index known = columns_.find(key); known != none) return known;
  if (!layout_) {
    preview_.columns.emplace_back(key);
    return columns_.intern(key);
  }
  const std::string plain = plain_column_name(key);
  const bool matters = std::ranges::any_of(
      std::array{Role::question, Role::model, Role::score, Role::cluster, Role::sample},
      [&](Role role) { return fit(plain, role) == Fit::strong; });
  if (matters || !layout_->runs.empty()) {
    recording_.refuse_at(line, "ragged_row",
                         formatted("The key {} is in none of the first {} records. Add it to "
                                   "the first, as null if need be.",
                                   quote(key), preview_rows));
  }
  return std::nullopt;
}

[[gnu::flatten]] std::size_t TableBuilder::add_usual(Cells rows, std::uint32_t line) {
  if (!plain_ || !footer_.empty()) return 0;
  const PlainColumns columns = *plain_;
  const std::size_t width = preview_.columns.size();
  std::uint32_t added = 0;
  for (; !rows.empty(); rows = rows.subspan(width), ++added) {
    const std::string_view id = rows[columns.question];
    const std::string_view score = rows[columns.score];
    const Index run = guessed_run(rows[columns.model]);
    if (score.size() != 1 || (score[0] | 1) != '1' || run == none || id.empty() ||
        !is_digit(id.back()) || id.front() == placeholder_prefix.front()) {
      break;
    }
    last_run_ = run;
    scores.add_binary(recording_.runs[run].measures.front(),
                      {question_named(id, line + added), line + added, 1.0 * (score[0] - '0')});
  }
  return added;
}

void TableBuilder::add(Cells cells, std::uint32_t line) {
  if (!layout_) {
    preview_.rows.emplace_back(cells.begin(), cells.end());
    preview_lines_.push_back(line);
    if (preview_.rows.size() == preview_rows) settle_layout();
  } else if (is_footer(cells)) {
    footer_.push_back({{cells.begin(), cells.end()}, line});
  } else {
    // Rows that only looked like a spreadsheet's totals are questions after all.
    if (!footer_.empty()) {
      for (const HeldRow& row : std::exchange(footer_, {})) add_held(row);
    }
    add_settled(cells, line);
  }
}

void TableBuilder::settle_layout() {
  for (auto& row : preview_.rows) row.resize(preview_.columns.size());
  const Layout& layout =
      layout_.emplace(find_layout(preview_, named_, recording_.file, header_line_));
  const auto has = [&](Role role) { return layout.has(role); };
  has_details_ = std::ranges::any_of(std::array{Role::sample, Role::question_hash, Role::metric,
                                                Role::scorer, Role::scorer_config, Role::version},
                                     has);
  has_traits_ = has(Role::cluster) || has(Role::inferred_cluster) || has(Role::tag);
  const auto is_one_column = [&](Role role) { return layout[role].columns.size() == 1; };
  if (!has_details_ && !has_traits_ && !has(Role::trials) && !has(Role::direction) &&
      layout.runs.empty() &&
      std::ranges::all_of(std::array{Role::question, Role::model, Role::score}, is_one_column)) {
    const auto only = [&](Role role) { return layout[role].columns.front(); };
    plain_ = {only(Role::question), only(Role::model), only(Role::score)};
  }
  for (const std::size_t column : layout.runs) run_named(preview_.columns[column], header_line_);
  if (layout.runs.empty() && !has(Role::model)) {
    run_named(run_name_from_path(recording_.file), 0);
    recording_.runs.front().name_is_stated = false;
  }
  recording_.runs_are_columns = !layout.runs.empty();
  const std::string_view shape = layout.runs.empty() ? "long" : "wide";
  recording_.format = formatted("{} {}", has(Role::trials) ? "counted" : shape, recording_.format);
  for (std::size_t i = 0; i < preview_.rows.size(); ++i) {
    const auto& row = preview_.rows[i];
    add(std::vector<std::string_view>(row.begin(), row.end()), preview_lines_[i]);
  }
}

bool TableBuilder::is_footer(Cells cells) {
  const std::string_view label = cells[(*layout_)[Role::question].columns.front()];
  const std::string_view first = label.empty() ? cells.front() : label;
  return first.size() <= 20 && !first.empty() && !is_digit(first.back()) &&
         is_summary_label(first) && !layout_->has(Role::version);
}

void TableBuilder::add_held(const HeldRow& row) {
  add_settled(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line);
}

std::string_view TableBuilder::cell(Cells cells, Role role, std::uint32_t line) {
  const RoleColumns& where = (*layout_)[role];
  if (where.columns.empty()) return {};
  const std::string_view first = cells[where.columns.front()];
  if (where.columns.size() == 1) return layout_->has(Role::version) ? unguarded(first) : first;
  std::string& joined = joined_.at(static_cast<std::size_t>(role)) = first;
  for (const std::size_t column : std::span(where.columns).subspan(1)) {
    if (where.joined) {
      joined.append("/").append(cells[column]);
    } else if (cells[column] != first) {
      refuse_rivals(role, line);
    }
  }
  return joined;
}

std::string_view TableBuilder::score_cell(Cells cells, std::uint32_t line) {
  const auto& columns = (*layout_)[Role::score].columns;
  const std::string_view first = cells[columns.front()];
  for (const std::size_t column : std::span(columns).subspan(1)) {
    if (parse_score(cells[column]) != parse_score(first)) refuse_rivals(Role::score, line);
  }
  return first;
}

void TableBuilder::refuse_rivals(Role role, std::uint32_t line) const {
  const auto& columns = (*layout_)[role].columns;
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t column : columns) names.push_back(preview_.columns[column]);
  Problem problem = column_question(
      preview_, role, columns, "choose_column",
      formatted("The columns {} seem to hold the same thing, but differ. Which should be used?",
                quote_some(names)));
  if (role != Role::score && !problem.choices.empty()) {
    problem.choices.push_back(
        {problem.choices.front().option, join(names, ","), join(names, " + ")});
  }
  problem.file = recording_.file;
  problem.line = line;
  refuse(problem);
}

/// Rows mostly stay with one run, or go round the runs in turn.
Index TableBuilder::guessed_run(std::string_view name) const {
  const std::span names(run_names_.all());
  const Index next = last_run_ + 1 < names.size() ? last_run_ + 1 : 0;
  if (names.empty()) return none;
  if (same_text(names[next], name)) return next;
  return same_text(names[last_run_], name) ? last_run_ : none;
}

/// Likewise with questions.
Index TableBuilder::question_named(std::string_view id, std::uint32_t line) {
  const std::span ids(recording_.questions.all());
  if (last_question_ < ids.size() && same_text(ids[last_question_], id)) return last_question_;
  const Index next = last_question_ + 1 < ids.size() ? last_question_ + 1 : 0;
  if (!ids.empty() && same_text(ids[next], id)) return last_question_ = next;
  return last_question_ = recording_.question(id, line);
}

Index TableBuilder::run_named(std::string_view name, std::uint32_t line) {
  if (name.empty()) recording_.refuse_at(line, "missing_id", "A row names no model. Fill it in.");
  if (const Index run = guessed_run(name); run != none) return last_run_ = run;
  last_run_ = run_names_.intern(name);
  if (last_run_ < recording_.runs.size()) return last_run_;
  if (last_run_ >= limits::runs) {
    recording_.refuse_at(line, "too_large",
                         formatted("There are more than {} runs, the limit.", whole(limits::runs)));
  }
  recording_.runs.push_back({.name = std::string(name), .name_is_stated = true, .measures = {{}}});
  placeholders_.emplace_back();
  placeholder_rows_.push_back(0);
  return last_run_;
}

void TableBuilder::add_settled(Cells cells, std::uint32_t line) {
  const Layout& layout = *layout_;
  const std::string_view id = cell(cells, Role::question, line);
  const Index run = layout.has(Role::model) ? run_named(cell(cells, Role::model, line), line) : 0;
  if (layout.has(Role::version) || layout.has(Role::direction)) {
    read_run_columns(cells, recording_.runs[run], line);
  }
  if (id.starts_with(placeholder_prefix) && layout.has(Role::score) &&
      score_cell(cells, line) == "0") {
    placeholders_[run].intern(id);
    ++placeholder_rows_[run];
    return;
  }
  const Row row{question_named(id, line), line, 0};
  if (has_traits_) add_traits(cells, row.question, line);
  const RowDetail detail = has_details_ ? detail_of(cells, line) : RowDetail{};
  if (layout.has(Role::trials)) {
    scores.add_counted(recording_.runs[run].measures.front(), row,
                       cell(cells, Role::successes, line), cell(cells, Role::trials, line), detail);
  } else if (layout.runs.empty()) {
    const auto origin_line =
        has_details_ ? parse_number(cell(cells, Role::origin_line, line)) : std::nullopt;
    const bool has_origin = origin_line && *origin_line >= 0 && *origin_line < 0x1p32;
    add_answer(run, {row.question, has_origin ? static_cast<std::uint32_t>(*origin_line) : line, 0},
               score_cell(cells, line), detail);
  } else {
    for (Index wide = 0; wide < layout.runs.size(); ++wide) {
      if (const auto text = cells[layout.runs[wide]]; !text.empty()) {
        add_answer(wide, row, text, detail);
      }
    }
  }
}

void TableBuilder::add_answer(Index run, Row row, std::string_view text, const RowDetail& detail) {
  scores.add(recording_.runs[run].measures.front(), row, text, has_details_ ? &detail : nullptr);
}

void TableBuilder::add_traits(Cells cells, Index question, std::uint32_t line) {
  recording_.declare_cluster(question, cell(cells, Role::cluster, line), line);
  if (const Index inferred = recording_.label(cell(cells, Role::inferred_cluster, line));
      inferred != none) {
    recording_.traits_of(question).inferred_cluster = inferred;
  }
  const auto& columns = (*layout_)[Role::tag].columns;
  std::uint64_t hash = 1;
  for (const std::size_t column : columns) {
    const std::string_view text =
        layout_->has(Role::version) ? unguarded(cells[column]) : cells[column];
    if (text.empty()) continue;
    hash = (hash * 31) + ankerl::unordered_dense::hash<std::string_view>{}(text);
    const std::string prefix = columns.size() > 1 ? preview_.columns[column] + ": " : "";
    for (const std::string& tag : tags_in(text, recording_.file)) {
      recording_.add_tag(question, prefix + tag);
    }
  }
  if (hash == 1 || !named_.question.empty()) return;

  // Ids often restart in each subject. Taking such rows for repeats would halve the questions.
  tag_hashes_.resize(std::max<std::size_t>(tag_hashes_.size(), question + 1));
  if (const std::uint64_t earlier = std::exchange(tag_hashes_[question], hash);
      earlier == 0 || earlier == hash) {
    return;
  }
  const std::size_t id_column = (*layout_)[Role::question].columns.front();
  Problem problem = column_question(
      preview_, Role::question, {id_column}, "choose_column",
      formatted("The id {} comes with different tags. Is it one question, or do the ids restart "
                "with each tag?",
                quote(recording_.questions[question])));
  for (const std::size_t column : columns) {
    const std::string& tag = preview_.columns[column];
    const std::string& id = preview_.columns[id_column];
    problem.choices.push_back(
        {"question_col", formatted("{},{}", tag, id), formatted("{} + {}", tag, id)});
  }
  problem.file = recording_.file;
  problem.line = line;
  refuse(problem);
}

RowDetail TableBuilder::detail_of(Cells cells, std::uint32_t line) {
  const auto label = [&](Role role) { return recording_.label(cell(cells, role, line)); };
  const Index scorer = label(Role::scorer);
  const Index metric = label(Role::metric);
  const bool has_both = scorer != none && metric != none;
  return {.sample = label(Role::sample),
          .content = label(Role::question_hash),
          .scorer = has_both ? recording_.label(formatted("{} {}", recording_.labels[scorer],
                                                          recording_.labels[metric]))
                             : std::min(scorer, metric),
          .settings = label(Role::scorer_config),
          .origin = label(Role::origin_file),
          .status = status_named(cell(cells, Role::status, line))};
}

void TableBuilder::read_run_columns(Cells cells, RecordedRun& run, std::uint32_t line) {
  if (const auto version = parse_number(cell(cells, Role::version, line)); version > csv_version) {
    recording_.refuse_at(line, "newer_format",
                         "A newer Noisefloor wrote this file. Upgrade to read it.");
  }
  if (const auto reason = cell(cells, Role::incomplete, line); !reason.empty()) {
    run.incomplete = reason;
  }
  if (const auto range = cell(cells, Role::score_range, line);
      !range.empty() && !run.measures.front().graded_range) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    run.measures.front().graded_range = parse_range(range).value_or(Range{-endless, endless});
  }
  const std::string_view direction = cell(cells, Role::direction, line);
  if (direction.empty()) return;
  const auto higher = parse_score(direction);
  std::optional<bool>& lower = run.measures.front().lower_is_better;
  if ((higher != 0 && higher != 1) || lower == (higher == 1)) {
    recording_.refuse_at(line, "bad_direction",
                         "higher_is_better must be true on all of a run's rows, or false on all.");
  }
  lower = higher == 0;
}

void TableBuilder::make_room(double times) {
  // A lone run may be only the first of many, whose rows follow its own.
  if (!layout_ || (recording_.runs.size() == 1 && layout_->has(Role::model))) return;
  for (RecordedRun& run : recording_.runs) {
    Measure& measure = run.measures.front();
    const double most =
        static_cast<double>(limits::answers) / static_cast<double>(recording_.runs.size());
    const double expected = 1.02 * times * static_cast<double>(measure.rows.size() + 1);
    if (expected < most / 4) measure.rows.reserve(static_cast<std::size_t>(expected));
  }
}

void TableBuilder::finish() {
  if (preview_.rows.empty()) {
    recording_.refuse_at(header_line_, "empty", "The table has a header, but no rows.");
  }
  if (!layout_) settle_layout();
  scores.finish();
  for (Index index = 0; index < recording_.runs.size(); ++index) {
    RecordedRun& run = recording_.runs[index];
    // Placeholders pair with nothing, so the run goes back to being a list with a total.
    if (const std::size_t unnamed = placeholders_[index].size(); unnamed > 0) {
      run.unlisted_failures = static_cast<Index>(placeholder_rows_[index] / unnamed);
      run.stated_total = unnamed + distinct_questions(run.measures.front());
    }
    if (!footer_.empty()) {
      run.notes.push_back({"footer_skipped", formatted("Line {} looks like a spreadsheet's "
                                                       "total, and was left out.",
                                                       footer_.front().line)});
    }
    if (layout_->is_score_guessed && !layout_->has(Role::direction)) {
      const std::string& column = preview_.columns[(*layout_)[Role::score].columns.front()];
      run.notes.push_back(
          {"score_column_guessed",
           formatted(
               "The column {} is taken as the score. Check whether higher or lower is better.",
               quote(column)),
           {{"score_direction", "lower", "Lower is better"},
            {"score_col", column, "It is right"}}});
    }
    if (!layout_->unused.empty()) {
      run.notes.push_back(
          {"columns_skipped", formatted("Not read as runs: {}.", quote_some(layout_->unused))});
    }
    split_by_scorer(recording_, run, layout_->has(Role::metric) ? "metric" : "scorer");
  }
  if (!layout_->runs.empty()) {
    std::erase_if(recording_.runs,
                  [](const auto& run) { return run.measures.front().rows.empty(); });
  }
}

}  // namespace noisefloor
