#include "report/terminal_layout.hpp"

#include <algorithm>
#include <numeric>

#include "base/mapped.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t column_gap = 2;

/// The columns that a byte's character takes, counted at its first byte. Those of East Asian
/// scripts and pictures take two.
std::size_t columns_taken(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if ((byte & 0xC0U) == 0x80U) return 0;
  return (byte >= 0xE3 && byte <= 0xED) || byte >= 0xF0 ? 2 : 1;
}

std::size_t width_of(std::string_view text) {
  return std::transform_reduce(text.begin(), text.end(), std::size_t{0}, std::plus{},
                               columns_taken);
}

/// The longest start of the text that fits.
std::string_view fitting(std::string_view text, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t used = 0; end < text.size(); ++end) {
    used += columns_taken(text[end]);
    if (used > width && end > 0 && columns_taken(text[end]) > 0) break;
  }
  return text.substr(0, end);
}

/// Without its middle, as runs' names often differ only at their ends.
std::string elided(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return std::string(text);
  const std::string_view start = fitting(text, (width - 1) / 2);
  while (width_of(text) + width_of(start) >= width) text.remove_prefix(fitting(text, 1).size());
  return formatted("{}…{}", start, text);
}

class TableLayout {
 public:
  TableLayout(const Table& table, std::size_t width)
      : table_(table), width_(width), names_(std::min(table.alignment.find('l'), 1UZ) + 1) {
    for (std::size_t column = 0; column < table.columns.size(); ++column)
      widths_.push_back(std::max(cells_width(column), width_of(visible(table.columns[column]))));
    if (end_of_block(0) == widths_.size()) return;
    const std::vector<std::size_t> natural = widths_;
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      std::size_t needed = cells_width(column);
      const std::string title = visible(table.columns[column]);
      for (const std::string_view word : split(title, ' '))
        needed = std::max(needed, width_of(word));
      widths_[column] = std::clamp<std::size_t>(needed, 1, 9 * width / 20);
    }
    // Titles and long cells take what room is left beside the first columns.
    const auto shown = std::span(widths_).first(end_of_block(0));
    std::size_t used = std::accumulate(shown.begin(), shown.end(), column_gap * shown.size());
    for (std::size_t column = 0; column < shown.size(); ++column) {
      const std::size_t more = natural[column] - std::min(natural[column], shown[column]);
      if (used + more > width) continue;
      shown[column] += more;
      used += more;
    }
  }

  /// The column after the last that fits beside the rows' names, from `first` on.
  [[nodiscard]] std::size_t end_of_block(std::size_t first) const {
    std::size_t used = 0;
    for (const std::size_t column : columns_in(first, widths_.size())) {
      used += column_gap + widths_[column];
      if (used > width_ && column > std::max(first, names_ - 1)) return column;
    }
    return widths_.size();
  }

  void add_block(std::size_t first, bool shortens, Lines& out) const {
    const std::vector<std::size_t> columns = columns_in(first, end_of_block(first));
    add_row(table_.columns, columns, false, out);
    for (const auto& row : table_.rows) add_row(row, columns, shortens, out);
  }

 private:
  [[nodiscard]] std::size_t cells_width(std::size_t column) const {
    std::size_t widest = 0;
    for (const auto& row : table_.rows) {
      if (column < row.size()) widest = std::max(widest, width_of(visible(row[column])));
    }
    return widest;
  }

  [[nodiscard]] std::vector<std::size_t> columns_in(std::size_t first, std::size_t end) const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < end; ++column) {
      if (column < names_ || column >= first) columns.push_back(column);
    }
    return columns;
  }

  void add_row(const std::vector<std::string>& row, std::span<const std::size_t> columns,
               bool shortens, Lines& out) const {
    const auto cells = mapped(columns, [&](std::size_t column) {
      const std::string_view text = column < row.size() ? std::string_view(row[column]) : "";
      return shortens ? Lines{elided(visible(text), widths_[column])}
                      : wrapped(text, widths_[column]);
    });
    const std::size_t height = std::ranges::max(cells, {}, &Lines::size).size();
    for (std::size_t depth = 0; depth < height; ++depth) {
      std::string line;
      for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string text = depth < cells[i].size() ? cells[i][depth] : "";
        const std::size_t width = widths_[columns[i]];
        const std::string padding(width - std::min(width, width_of(text)), ' ');
        line.append(column_gap, ' ')
            .append(table_.alignment[columns[i]] == 'r' ? padding + text : text + padding);
      }
      out.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    }
  }

  const Table& table_;
  std::size_t width_;
  std::size_t names_;  ///< how many of the first columns say what a row is
  std::vector<std::size_t> widths_;
};

}  // namespace

Lines wrapped(std::string_view raw, std::size_t width, std::string_view first_indent,
              std::string_view indent) {
  const std::string text = visible(raw);
  Lines lines{std::string(first_indent)};
  bool is_fresh = true;
  for (std::string_view word : split(text, ' ')) {
    if (!is_fresh && width_of(lines.back()) + 1 + width_of(word) > width) {
      lines.emplace_back(indent);
    } else if (!is_fresh) {
      lines.back() += ' ';
    }
    is_fresh = false;
    for (;;) {
      const std::string_view part = fitting(word, width - std::min(width, width_of(lines.back())));
      lines.back() += part;
      word.remove_prefix(part.size());
      if (word.empty()) break;
      lines.emplace_back(indent);
    }
  }
  return lines;
}

Lines whole_table(const Table& table, std::size_t width) {
  const TableLayout layout(table, width);
  Lines lines;
  for (std::size_t first = 0; first < table.columns.size(); first = layout.end_of_block(first)) {
    if (first > 0) lines.emplace_back();
    layout.add_block(first, false, lines);
  }
  return lines;
}

std::vector<std::string> columns_cut(const Table& table, std::size_t width) {
  const auto cut = std::span(table.columns).subspan(TableLayout(table, width).end_of_block(0));
  return {cut.begin(), cut.end()};
}

Lines table_in_brief(const Table& table, std::size_t width) {
  Lines lines;
  TableLayout(table, width).add_block(0, true, lines);
  return lines;
}

}  // namespace noisefloor
