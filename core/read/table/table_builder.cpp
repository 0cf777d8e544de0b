#include "read/table/table_builder.hpp"

#include <algorithm>
#include <utility>

#include "scores/csv_cell.hpp"
#include "scores/scores.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t first_look = 100;
constexpr std::size_t most_held_bytes = 32U << 20U;
/// Of a large table, what is read to show what a reading would give.
constexpr std::size_t trial_rows = 2000;
constexpr std::size_t trial_bytes = 2U << 20U;
constexpr std::size_t most_last_rows = 6;
constexpr std::size_t most_odd_rows = 4096;

}  // namespace

TableBuilder::TableBuilder(Recording& recording, std::vector<std::string> header, Columns named,
                           std::uint32_t header_line)
    : scores(recording, named),
      recording_(recording),
      named_(std::move(named)),
      header_line_(header_line),
      preview_{std::move(header), {}},
      judges_(named_),
      keys_(recording) {
  recording.same_name = SameName::one_run;
  for (const ColumnOption& option : column_options)
    recording.options_used.emplace_back(option.name);
  recording.options_used.emplace_back("shape");
}

std::optional<std::size_t> TableBuilder::column_for(std::string_view key, std::uint32_t line) {
  if (const Index known = columns_.find(key); known != none) return known;
  if (games_) return std::nullopt;
  if (!layout_) {
    preview_.columns.emplace_back(key);
    return columns_.intern(key);
  }
  const std::string plain = plain_column_name(key);
  const bool matters = std::ranges::any_of(
      std::array{Role::question, Role::model, Role::score, Role::cluster, Role::repeat},
      [&](Role role) { return fit(plain, role) == Fit::strong; });
  if (matters || !layout_->runs.empty()) {
    recording_.refuse_at(line, "ragged_row",
                         formatted("The key {} is in none of the first {} records. Add it to "
                                   "the first, as null if need be.",
                                   quote(key), whole(preview_.rows.size())));
  }
  return std::nullopt;
}

bool TableBuilder::is_of_wanted_judge(Cells cells) {
  for (; columns_seen_ < cells.size(); ++columns_seen_) {
    if (fit_as_judge(preview_.columns[columns_seen_]) != Fit::no)
      judge_columns_.push_back(columns_seen_);
  }
  // A number under "judge" is a score.
  std::vector<std::string_view> parts;
  for (const std::size_t column : judge_columns_) {
    if (!parse_cell(cells[column]) || fit_as_judge(preview_.columns[column]) == Fit::strong)
      parts.push_back(unguarded(cells[column]));
  }
  return judges_.keeps(parts);
}

void TableBuilder::keep_cells(Cells cells, std::uint32_t line) {
  auto& row = preview_.rows.emplace_back();
  for (const std::string_view cell : cells) {
    recording_.require_utf8(cell, line);
    held_bytes_ += sizeof(std::string) + row.emplace_back(shortened(cell, longest_text)).size();
  }
  preview_lines_.push_back(line);
  if (named_.first_rows_only && (preview_.rows.size() == trial_rows || held_bytes_ > trial_bytes))
    finish();
  if (held_bytes_ > most_text_bytes)
    recording_.refuse_at(line, "too_large",
                         over_limit(most_text_bytes >> 20U, "MB of ratings and their texts"));
}

void TableBuilder::add(Cells cells, std::uint32_t line) {
  if (named_.keeps_only_cells) return keep_cells(cells, line);
  if (!worked_.empty()) cells = worked_.completed(cells);
  if (judges_.is_set() && !is_of_wanted_judge(cells)) return;
  if (games_) return games_->add(cells, line);
  if (!layout_) {
    preview_.rows.emplace_back(cells.begin(), cells.end());
    preview_lines_.push_back(line);
    for (const std::string_view cell : cells) held_bytes_ += sizeof(std::string) + cell.size();
    if (named_.first_rows_only) {
      if (preview_.rows.size() < trial_rows && held_bytes_ < trial_bytes) return;
      finish();
      throw EnoughRows();
    }
    const bool is_full = held_bytes_ > most_held_bytes;
    if (!totals_ && (preview_.rows.size() == first_look || is_full)) choose_reading(is_full);
    if (totals_) recording_.refuse_at(line, "too_large", "A table of totals cannot be this large.");
    return;
  }
  if (counted_rows_) return counted_rows_->offer(cells, line);
  const Oddness oddness =
      layout_->has(Role::version) ? Oddness::plain : oddness_of(label_of(cells), has_numbered_ids_);
  const bool is_last = oddness <= Oddness::last;
  if (oddness == Oddness::plain) {
    while (!last_rows_.empty()) {
      add_held(last_rows_.front());
      last_rows_.pop_front();
    }
    return add_laid_out(cells, line);
  }
  std::deque<HeldRow>& held = is_last ? last_rows_ : odd_rows_;
  held.push_back({{cells.begin(), cells.end()}, line, oddness});
  if (held.size() <= (is_last ? most_last_rows : most_odd_rows)) return;
  add_held(held.front());
  held.pop_front();
}

/// What a spreadsheet would call the row.
std::string_view TableBuilder::label_of(Cells cells) const {
  const auto& ids = (*layout_)[Role::question].columns;
  if (!ids.empty()) return cells[ids.front()].empty() ? cells.front() : cells[ids.front()];
  return cells.front().empty() ? row_numbers : cells.front();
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
  if (named_.keeps_only_cells && !preview_.rows.empty()) {
    for (auto& row : preview_.rows) row.resize(preview_.columns.size());
    recording_.cells = std::move(preview_);
    recording_.cell_lines = std::move(preview_lines_);
    throw EnoughRows();
  }
  const std::optional<Note> strays = drop_stray_records();
  read_last_rows();
  for (RecordedRun& run : recording_.runs) {
    if (strays) run.notes.push_back(*strays);
  }
}

void TableBuilder::read_last_rows() {
  judges_.finish(recording_);
  if (preview_.rows.empty()) {
    recording_.refuse_at(header_line_, "empty", "The table has a header, but no rows.");
  }
  if (!layout_ && !games_) choose_reading(true);
  if (games_) return games_->finish();
  if (totals_) {
    read_totals(
        preview_, preview_lines_, *totals_, named_, recording_,
        row_settings.size() == preview_lines_.size() ? row_settings : row_settings.first(0));
    return judges_.finish(recording_);  // as totals list their options afresh
  }
  std::vector<CountedRows::Kept> kept;
  if (counted_rows_) {
    kept = counted_rows_->take();
    counted_rows_.reset();
    for (const auto& row : kept)
      add(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line);
  }
  const Notes summaries = judge_held_rows();
  if (named_.same_id) CountedRows::sign_answers(recording_, kept, *named_.same_id);
  if (!named_.question.empty() && layout_->has(Role::version)) recording_.why_unpaired.reset();
  scores.finish();
  for (const ScoreCells& further : further_scores_) further.finish();
  question_set_.sign(recording_);
  for (Index index = 0; index < recording_.runs.size(); ++index) {
    RecordedRun& run = recording_.runs[index];
    // Placeholders pair with nothing, so the run goes back to being a list with a total.
    if (const auto& [ids, rows] = placeholders_[index]; rows > 0) {
      run.unlisted_failures = static_cast<Index>(rows / ids.size());
      run.stated_total = ids.size() + distinct_questions(run.measures.front());
    }
    run.notes = layout_->notes;
    run.notes.insert(run.notes.end(), summaries.begin(), summaries.end());
    describe(run, *layout_);
    if (layout_->metrics.empty())
      split_by_scorer(recording_, run, layout_->has(Role::metric) ? "metric" : "scorer");
  }
  if (!layout_->runs.empty()) {
    std::erase_if(recording_.runs,
                  [](const auto& run) { return run.measures.front().rows.empty(); });
  }
}

}  // namespace noisefloor
