// What a format is: a way to recognise a file by its content, and a way to read it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "read/source.hpp"
#include "read/text/json_value.hpp"
#include "read/text/score_text.hpp"
#include "scores/recording.hpp"

namespace noisefloor {

/// How a table is laid out.
enum class Shape : std::uint8_t { long_table, wide, transposed, games, totals };

inline std::string_view name_of(Shape shape) {
  constexpr std::array names{"long", "wide", "transposed", "games", "totals"};
  return names.at(static_cast<std::size_t>(shape));
}

/// How a prediction is scored against its target.
enum class Matching : std::uint8_t {
  equal,
  a_is_0,
  a_is_1,
  same_items,
  rounded,
  absolute_error,
  squared_error,
  stated_answer,
  last_number,
  contains
};

inline std::string_view name_of(Matching matching) {
  constexpr std::array names{"equal",       "a_is_0",         "a_is_1",        "same_items",
                             "rounded",     "absolute_error", "squared_error", "stated_answer",
                             "last_number", "contains"};
  return names.at(static_cast<std::size_t>(matching));
}

/// What is made of a table's rows that have one id, and no number to tell them apart.
enum class SameId : std::uint8_t { average, last, lowest, highest, refuse };

constexpr std::string_view name_of(SameId policy) {
  constexpr std::array names{"average", "last", "lowest", "highest", "refuse"};
  return names.at(static_cast<std::size_t>(policy));
}

/// What the user named in a file; empty where we are to find it. Changing one rereads the file.
struct Columns {
  std::string question;
  std::string model;
  std::string score;
  std::string cluster;
  std::string sample;
  std::string tag;
  std::string question_hash;
  std::string benchmark;
  std::string seed;
  std::string label;
  std::string cost;
  std::string target;
  std::string prediction;
  std::string weight;
  std::string verdicts;                     ///< the values for a win, a loss and any tie
  std::optional<bool> verdicts_name_sides;  ///< and not runs, where the two are swapped
  std::string unscored;                     ///< values, with commas between
  std::string only;
  std::string judge;  ///< the only one whose scores are read, or `all_judges`
  std::string split;  ///< names, with commas between
  std::string sheet;
  std::string records;      ///< where they lie in JSON
  std::string pass_values;  ///< words, with commas between
  std::string fail_values;
  /// Those that a table is to give if it has a column for each, or `all_metrics` alone.
  std::vector<std::string> metrics;
  std::optional<Shape> shape;
  Matching matching = Matching::equal;
  std::optional<SameId> same_id;
  /// Of rows such as "sum" whose scores could be a question's, or a total of the others.
  std::optional<bool> keeps_summary_rows;
  bool is_ratio = false;  ///< the `score` is TOP/BOTTOM, and each of those is summed
  bool percentages = false;
  bool may_list_runs = false;       ///< the records lie under a key such as "models"
  bool keeps_texts = false;         ///< of a table's questions and answers
  bool keeps_side_columns = false;  ///< those of a table that have no role
  bool keeps_only_cells = false;    ///< of a table, and gives no column a role
  bool first_rows_only = false;     ///< of a table, to show quickly what a reading would give

  [[nodiscard]] bool takes_one_row_an_id() const {
    return same_id >= SameId::last && same_id <= SameId::highest;
  }
  auto operator<=>(const Columns&) const = default;
};

/// Stands for a column's name, to say that none has the role.
constexpr const char* no_column = "(none)";

/// Stands for a column's name, to take each run's step from its name or its file's.
constexpr const char* run_names = "(name)";

/// Stand for a key in the option `records`: a table as far as a blank line, and a whole table,
/// whatever stands around it or in it.
constexpr const char* first_table = "(first table)";
constexpr const char* whole_table = "(table)";

/// Stands for a judge's name, to say that several are to be averaged.
constexpr const char* all_judges = "all";

/// Stands for a metric's name, to ask for every one.
constexpr const char* all_metrics = "all";

struct ColumnOption {
  const char* name;
  std::string Columns::* column;
};

constexpr std::array<ColumnOption, 14> column_options{{
    {"question_col", &Columns::question},
    {"model_col", &Columns::model},
    {"score_col", &Columns::score},
    {"cluster_col", &Columns::cluster},
    {"sample_col", &Columns::sample},
    {"tag_col", &Columns::tag},
    {"question_hash_col", &Columns::question_hash},
    {"benchmark_col", &Columns::benchmark},
    {"seed_col", &Columns::seed},
    {"label_col", &Columns::label},
    {"cost_col", &Columns::cost},
    {"target_col", &Columns::target},
    {"prediction_col", &Columns::prediction},
    {"weight_col", &Columns::weight},
}};

/// Of a list of plain values inside a document, its outline has so many.
constexpr std::size_t outline_cells = 10;

/// The start of a file.
struct FileHead {
  SourcePtr source;
  bool is_archive = false;
  std::string text{};  ///< whole lines, unless the first is very long
  /// An outline of its first JSON value, as far as that parses: a few elements of each list, a few
  /// levels deep.
  JsonValue json{};
  std::optional<Problem> json_problem{};  ///< why the outline stopped, if the text is at fault
};

/// Where a folder holds files of several kinds, only those of the first kind here are read.
enum class FormatKind : std::uint8_t {
  harness,
  table,
  loose,      ///< records whose shape a file of settings or totals may have too
  list,       ///< never taken from a folder, as any text would pass for one
  companion,  ///< holds no answers; its reader says which file does
};

struct Format {
  std::string_view name;  ///< for people; a reader may set a more exact one
  FormatKind kind;
  bool (*recognises)(const FileHead& head);
  void (*read)(const FileHead& head, const Columns& columns, Recording& recording);
};

/// Looks at a file's start. A code block, as copied from a chat, stands in for the text around it.
FileHead head_of(const SourcePtr& given, const std::string& sheet = "");

/// scheme:hash. Exported CSV keeps signatures, so a change to what is hashed needs a new scheme.
std::string signature(std::string_view scheme, std::string_view content);

}  // namespace noisefloor
