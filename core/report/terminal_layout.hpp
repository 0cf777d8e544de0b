// Text and tables, fitted to a width. Nothing that a user wrote can act on the terminal.
#pragma once

#include "report/view.hpp"

namespace noisefloor {

using Lines = std::vector<std::string>;

/// Breaks between words, and within one only if it is longer than a line.
Lines wrapped(std::string_view raw, std::size_t width, std::string_view first_indent = "",
              std::string_view indent = "");

/// The whole of a table. Columns that do not fit follow below, beside the rows' names again.
Lines whole_table(const Table& table, std::size_t width);

/// The columns that fit, with long cells shortened so that a row is a line.
Lines table_in_brief(const Table& table, std::size_t width);

/// The titles of the columns that `table_in_brief` has no room for.
std::vector<std::string> columns_cut(const Table& table, std::size_t width);

}  // namespace noisefloor
