// Scores as people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scores/recording.hpp"

namespace noisefloor {

/// A finite number with a decimal point, and nothing else.
std::optional<double> parse_number(std::string_view text);

/// 1 for true, pass, yes and the like in any letter case; 0 for their opposites.
std::optional<double> parse_verdict(std::string_view text);

/// "0 days 00:01:30.5" as pandas writes it, or "0:01:30.5". It is given in seconds, or in the unit
/// of which `per_second` make one.
std::optional<double> parse_duration(std::string_view text, double per_second = 1);

/// A number, a verdict or a percentage, with a decimal point or comma; or the seconds of a duration
/// that states its days, and so is no time of day.
std::optional<double> parse_score(std::string_view text);

/// A score in a table's cell: a number, a verdict, a percentage, or Y, N or OK.
std::optional<double> parse_cell(std::string_view text);

/// Blank, NA, NaN, None, null and the like.
bool is_no_score(std::string_view text);

/// "1319" or "1,319".
std::optional<double> parse_whole(std::string_view text);

/// "17/20", "17 of 20" or "17 out of 20", whether or not the numbers make sense.
std::optional<Count> parse_count(std::string_view text);

/// "7.5/10" or "4 out of 5", where the first is no more than the second.
std::optional<Count> parse_mark(std::string_view text);

/// Whether a comma could as well separate thousands, as in 1,234.
bool has_ambiguous_comma(std::string_view text);

/// The score, or a refusal that names the place.
double read_score(const Recording& recording, std::string_view text, std::uint32_t line);

/// A stated mean, written as a fraction or as a percentage, to as many digits as the text has.
std::optional<StatedScore> stated_rate(std::string_view text);

/// Equal for texts that name one class: 1 and 1.0, or "Yes" and "yes".
std::string class_key(std::string_view text);

/// LOW:HIGH
std::optional<Range> parse_range(std::string_view text);

/// As "$0.12", "1,204" or "0,12"; or a duration, in seconds.
std::optional<double> parse_cost(std::string_view text);

}  // namespace noisefloor
