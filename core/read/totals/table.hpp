#pragma once
// A table of published numbers: a model card, a leaderboard, or the totals of reruns.

#include <map>
#include <span>

#include "read/format.hpp"
#include "read/totals/direction.hpp"
#include "read/totals/text.hpp"

namespace noisefloor {

/// Which of its columns hold what.
struct TotalsLayout {
  /// Several columns make one name together, as "Model" and "Size" do.
  std::vector<std::size_t> run;
  std::vector<std::size_t> benchmark;
  std::vector<std::size_t> rerun;
  std::vector<std::size_t> judges;
  std::optional<std::size_t> size;
  std::optional<std::size_t> metric;
  struct Value {
    std::size_t column;
    std::optional<std::size_t> error{};  ///< the column of its standard error
    bool counts_passes = false;
  };
  std::vector<Value> values;
  bool values_are_runs = false;  ///< and otherwise benchmarks, if there are several
  bool values_are_metrics = false;
  bool values_are_reruns = false;          ///< as under "seed 1" and "seed 2"
  bool benchmarks_are_categories = false;  ///< which add up to one benchmark
  bool has_tags = false;                   ///< the user named those categories, as tags
  std::vector<std::string> unused;
  std::vector<std::string> skipped;  ///< those of `unused` that hold numbers
  std::optional<Problem> misfit;     ///< if it was said to hold totals, and cannot be read so
  std::optional<Problem> question;   ///< that must be answered before it is read
};

/// None if its rows may be questions. `is_sure` says that nothing else explains the table. With
/// `Shape::totals` there is always a layout, and with another shape never.
std::optional<TotalsLayout> find_totals_layout(const Preview& table, const Columns& named,
                                               bool is_sure);

/// Records the columns' roles. Given as options, with `Shape::totals`, they give the same reading.
/// There is a setting for each row, or for none.
void read_totals(const Preview& table, std::span<const std::uint32_t> lines,
                 const TotalsLayout& layout, const Columns& named, Recording& recording,
                 std::span<const RowSetting> settings = {});

/// The benchmark of a total that is of all of a run's categories.
constexpr const char* all_categories = "Overall";

/// Gives the recording its runs and their figures, as they are written. Returns the question to ask
/// of each benchmark whose direction is open.
std::map<std::string, Problem> add_total_rows(const Preview& table,
                                              std::span<const std::uint32_t> lines,
                                              const TotalsLayout& layout, const Columns& named,
                                              Recording& recording,
                                              std::span<const RowSetting> settings);

/// For a table with a column for each metric, of which the user has asked for some or all. Each is
/// read as it would be alone. False if none of them is a column.
bool read_totals_by_metric(const Preview& table, std::span<const std::uint32_t> lines,
                           const TotalsLayout& layout, const Columns& named, Recording& recording,
                           std::span<const RowSetting> settings);

/// Divides by 100 the totals of each benchmark that are plainly percentages, and marks the rates.
/// If they are `said_to_be_rates`, any above 1 are.
void infer_scale_of_totals(Recording& recording, bool said_to_be_rates);

/// A column's name as an option takes it. Others are "(unnamed)", "(unnamed 2)" and "Model (2)".
std::string totals_column_name(const Preview& table, std::size_t column);

/// A total as its table has it.
struct TotalCell {
  std::string run;
  std::string text;
  std::uint32_t line;
  PublishedTotal figure;
  bool has_size = false;    ///< from outside the cell
  DirectionHints labels{};  ///< what its own row and column say
  RowSetting setting{};
};

/// Gives a `doubt` to each cell that could mean two things beside the others: "50/55", "2,029",
/// "+5.1", or "0.848" among percentages. Under `percentages`, a run that never exceeds 1 has
/// fractions.
void doubt_ambiguous_totals(std::span<TotalCell> cells, const std::string& file, bool percentages);

/// Says of each cell whether lower is better, where its labels or its setting settle that. Returns
/// the question to ask of each benchmark that they leave open.
std::map<std::string, Problem> direct_totals(std::span<TotalCell> cells, const Preview& table,
                                             const std::string& file);

}  // namespace noisefloor
