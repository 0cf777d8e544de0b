#pragma once

#include "read/format.hpp"

namespace noisefloor {

/// Stands for a key in the option `records`, to have a file's own total read and not its records.
constexpr const char* stated_total = "(total)";

/// The ways to read a total that the file states, whatever else it holds: its overall total, or
/// failing that each object with a score, as "test.(total)".
std::vector<Choice> stated_totals(const FileHead& head);

/// Reads a file of one JSON object, whose members are the metrics of one run.
void read_whole_as_total(const FileHead& head, const Columns& columns, Recording& recording);

}  // namespace noisefloor
