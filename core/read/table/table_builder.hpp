#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "read/judge_filter.hpp"
#include "read/table/counted_rows.hpp"
#include "read/table/games_table.hpp"
#include "read/table/question_set_columns.hpp"
#include "read/table/row_keys.hpp"
#include "read/table/row_reader.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/side_columns.hpp"
#include "read/table/summary_rows.hpp"
#include "read/table/worked_columns.hpp"
#include "read/totals/table.hpp"

namespace noisefloor {

/// Ends the reading of a table of which only the first rows, or only the cells, were wanted. The
/// recording is whole.
struct EnoughRows : std::exception {};

/// Turns rows of cells into a recording, whatever syntax they were written in.
class TableBuilder {
 public:
  /// Rows are held back until there are enough to tell what the columns hold.
  TableBuilder(Recording& recording, std::vector<std::string> header, Columns named,
               std::uint32_t header_line = 0);

  /// A row has one cell for each column.
  void add(Cells cells, std::uint32_t line);

  /// Adds rows that stand on one line after another, for as long as they are of the usual kind in a
  /// large table: a known run, a numbered question, and a plain number. Gives the number added.
  std::size_t add_usual(Cells rows, std::uint32_t line);

  /// For records that each name their own keys: the column of a key, added if the layout is still
  /// open. After that a new key has no column, and is refused if it would have mattered.
  std::optional<std::size_t> column_for(std::string_view key, std::uint32_t line);
  [[nodiscard]] std::size_t width() const { return columns_.size(); }

  /// Expects so many times the answers seen so far. Doubling would leave as much memory behind as
  /// it holds, and WebAssembly never gives any back.
  void make_room(double times);

  void finish();

  ScoreCells scores;
  char separator = ',';  ///< of a text table, as it bears on how numbers are written
  std::span<const RowSetting> row_settings;  ///< of a card: one for each row that will be added

 private:
  static constexpr std::size_t longest_text = 20'000;
  static constexpr std::size_t most_text_bytes = 256U << 20U;

  struct HeldRow {
    std::vector<std::string> cells;
    std::uint32_t line;
    Oddness oddness;
  };

  struct Placeholders {
    Names ids;
    std::size_t rows = 0;
  };

  struct PlainColumns {
    std::size_t question;
    std::size_t model;
    std::size_t score;
    std::optional<std::size_t> benchmark;
  };

  /// Unless it `must` read the rows now, it waits for more if those could change the reading.
  void choose_reading(bool must);
  [[nodiscard]] Problem placed(Problem problem) const;

  bool is_of_wanted_judge(Cells cells);
  void apply_games(GamesLayout layout);
  void describe(RecordedRun& run, const Layout& layout) const;
  void prepare_cells(const Layout& layout);
  void add_further_metrics(Cells cells, RecordedRun& run, Row row, const RowDetail* detail);
  std::uint64_t keep_texts(Cells cells, std::string_view answer);
  void apply_layout(Layout found);
  void add_held(const HeldRow& row);
  void add_laid_out(Cells cells, std::uint32_t line);
  Index question_of(Cells cells, std::string_view id, std::uint32_t line);
  void add_run_row(Cells cells, Index run, std::uint32_t line);
  [[nodiscard]] std::string_view label_of(Cells cells) const;
  bool is_summary(const HeldRow& row, std::map<Index, Aggregates>& known);
  /// Of a summary: whether its label and its scores would as well pass for a question's.
  [[nodiscard]] bool looks_like_a_question(const HeldRow& row) const;
  /// Of such a row. It asks, unless the row's place or the user has settled it.
  bool is_a_question(const HeldRow& row, bool has_sure_summaries);
  /// Of a summary that stands for the whole table: the first score that its rows do not give.
  std::optional<Note> mismatch_in(const HeldRow& row, std::map<Index, Aggregates>& known);
  Notes judge_held_rows();
  std::optional<Note> drop_stray_records();
  void read_last_rows();
  void add_counted(Cells cells, Measure& measure, Row row, RowDetail detail);
  void keep_cells(Cells cells, std::uint32_t line);

  Recording& recording_;
  Columns named_;
  std::uint32_t header_line_;
  Preview preview_;
  std::vector<std::uint32_t> preview_lines_;
  Names columns_;  ///< for `column_for`
  std::optional<Layout> layout_;
  bool has_details_ = false;
  bool has_traits_ = false;
  bool has_extras_ = false;
  std::optional<GamesReader> games_;
  std::optional<TotalsLayout> totals_;
  std::optional<PlainColumns> plain_;  ///< if no other column has a role

  ColumnIndexes doubtful_points_;           ///< where a point may separate thousands
  std::vector<ScoreCells> further_scores_;  ///< for each metric's column after the first

  JudgeFilter judges_;
  ColumnIndexes judge_columns_;  ///< by their names alone, among the first `columns_seen_`
  std::size_t columns_seen_ = 0;

  WorkedColumns worked_;
  std::optional<CountedRows> counted_rows_;  ///< until the table ends
  RowKeys keys_;
  QuestionSetColumns question_set_;
  SideColumns side_columns_;
  std::optional<RowReader> reader_;
  std::size_t text_bytes_ = 0;  ///< of the texts that are kept
  std::size_t held_bytes_ = 0;  ///< of the preview
  bool has_numbered_ids_ = false;
  std::deque<HeldRow> odd_rows_;   ///< that may be summaries, which only all the others can tell
  std::deque<HeldRow> last_rows_;  ///< that may be summaries because they come last
  std::vector<std::size_t> rows_of_run_;        ///< where those stand for ids
  std::map<Index, Placeholders> placeholders_;  ///< by run
};

}  // namespace noisefloor
