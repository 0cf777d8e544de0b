// Which columns of a table hold judges' and people's ratings.
#pragma once

#include "read/table/layout.hpp"

namespace noisefloor {

enum class RaterSide : std::uint8_t { unknown, judge, person };

/// What the name of a column, a rater or a file says.
RaterSide side_by_name(std::string_view name);

/// What is left of a rater's name without the words for its side and for a rating: "tone", of
/// "human_tone_score".
std::string criterion_in(std::string_view name);

/// Whether a column so named holds a rating, and says nothing of whose it is.
bool names_only_a_rating(std::string_view name);

struct RaterLayout {
  ColumnIndexes question{};  ///< none if the rows' numbers stand for ids
  ColumnIndexes run{};
  ColumnIndexes repeat{};
  ColumnIndexes cluster{};
  ColumnIndexes question_text{};
  ColumnIndexes answer_text{};
  /// Of a long table: who gave each row's rating, whether that is a person, and the rating.
  std::optional<std::size_t> rater{};
  std::optional<std::size_t> kind{};
  std::optional<std::size_t> rating{};
  ColumnIndexes raters{};      ///< that could each be one
  bool has_more = false;       ///< columns of which nothing is known
  bool is_transposed = false;  ///< each row is a rater's, and each further column an answer
};

/// `named` are raters that the user has asked for. Refuses a named column that is not there.
RaterLayout propose_raters(const Preview& table, const Columns& columns,
                           const std::string& rater_column, std::span<const std::string> named);

}  // namespace noisefloor
