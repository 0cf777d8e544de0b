#include "read/table/table_builder.hpp"

#include <algorithm>
#include <utility>

#include "scores/scores.hpp"

namespace noisefloor {

TableBuilder::TableBuilder(Recording& recording, std::vector<std::string> header, Columns named,
                           std::uint32_t header_line)
    : scores(recording),
      recording_(recording),
      named_(std::move(named)),
      header_line_(header_line),
      preview_{std::move(header), {}},
      keys_(recording) {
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
    const Index run = keys_.expected_run(rows[columns.model]);
    if (score.size() != 1 || (score[0] | 1) != '1' || run == none || id.empty() ||
        !is_digit(id.back()) || id.front() == placeholder_prefix.front()) {
      break;
    }

    scores.add_binary(recording_.runs[run].measures.front(),
                      {keys_.question(id, line + added), line + added, 1.0 * (score[0] - '0')});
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
  reader_.emplace(recording_, preview_, layout, !named_.question.empty());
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
  for (const std::size_t column : layout.runs) keys_.run(preview_.columns[column], header_line_);
  if (layout.runs.empty() && !has(Role::model)) {
    keys_.run(run_name_from_path(recording_.file), 0);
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

void TableBuilder::add_settled(Cells cells, std::uint32_t line) {
  const Layout& layout = *layout_;
  RowReader& reader = *reader_;
  const std::string_view id = reader.cell(cells, Role::question, line);
  const Index run =
      layout.has(Role::model) ? keys_.run(reader.cell(cells, Role::model, line), line) : 0;
  if (layout.has(Role::version) || layout.has(Role::direction)) {
    reader.read_run_columns(cells, recording_.runs[run], line);
  }
  if (id.starts_with(placeholder_prefix) && layout.has(Role::score) &&
      reader.score_cell(cells, line) == "0") {
    placeholders_[run].ids.intern(id);
    ++placeholders_[run].rows;
    return;
  }
  const Row row{keys_.question(id, line), line, 0};
  if (has_traits_) reader.add_traits(cells, row.question, line);
  const RowDetail detail = has_details_ ? reader.detail_of(cells, line) : RowDetail{};
  const auto add_answer = [&](Index to, Row answer, std::string_view text) {
    scores.add(recording_.runs[to].measures.front(), answer, text,
               has_details_ ? &detail : nullptr);
  };
  if (layout.has(Role::trials)) {
    scores.add_counted(recording_.runs[run].measures.front(), row,
                       reader.cell(cells, Role::successes, line),
                       reader.cell(cells, Role::trials, line), detail);
  } else if (layout.runs.empty()) {
    const auto origin_line =
        has_details_ ? parse_number(reader.cell(cells, Role::origin_line, line)) : std::nullopt;
    const bool has_origin = origin_line && *origin_line >= 0 && *origin_line < 0x1p32;
    add_answer(run, {row.question, has_origin ? static_cast<std::uint32_t>(*origin_line) : line, 0},
               reader.score_cell(cells, line));
  } else {
    for (Index wide = 0; wide < layout.runs.size(); ++wide) {
      if (const auto text = cells[layout.runs[wide]]; !text.empty()) add_answer(wide, row, text);
    }
  }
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
    if (const auto& [ids, rows] = placeholders_[index]; rows > 0) {
      run.unlisted_failures = static_cast<Index>(rows / ids.size());
      run.stated_total = ids.size() + distinct_questions(run.measures.front());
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
