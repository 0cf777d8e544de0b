// A suite's table for a paper. It needs booktabs and nothing else, under any TeX engine.
#include <algorithm>
#include <array>

#include "report/suite/views.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_columns_upright = 7;

/// A name that sets as it is written, and runs no command.
std::string tex_text(std::string_view raw) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 18> spelt{
      {{"\\", "\\textbackslash{}"},
       {"~", "\\textasciitilde{}"},
       {"^", "\\textasciicircum{}"},
       {"<", "\\textless{}"},
       {">", "\\textgreater{}"},
       {"|", "\\textbar{}"},
       {"\"", "\\texttt{\\char34}"},
       {"`", "\\texttt{\\char18}"},
       {"−", "$-$"},
       {"–", "--"},
       {"—", "---"},
       {"†", "\\dag{}"},
       {"↓", "$\\downarrow$"},
       {"↑", "$\\uparrow$"},
       {"±", "$\\pm$"},
       {"∞", "$\\infty$"},
       {"×", "$\\times$"},
       {"…", "\\dots{}"}}};
  const std::string safe = visible(raw);
  std::string out;
  for (std::string_view rest = safe; !rest.empty();) {
    const auto lead = static_cast<unsigned char>(rest.front());
    const std::string_view letter = rest.substr(0, std::max(1, std::countl_one(lead)));
    rest.remove_prefix(letter.size());
    std::uint32_t point = letter.size() == 1 ? lead : lead & (0x7fU >> letter.size());
    for (const char byte : letter.substr(1))
      point = (point << 6U) | (static_cast<unsigned char>(byte) & 0x3fU);
    if (const auto known =
            std::ranges::find(spelt, letter, [](const auto& it) { return it.first; });
        known != spelt.end()) {
      out += known->second;
    } else if (point < 0x80) {
      if (std::string_view("&%$#_{}").contains(letter)) out += '\\';
      out += letter == "-" && rest.starts_with('-') ? "-{}" : letter;
    } else if (point >= 0xc0 && point <= 0xff && !is_one_of(letter, {"Ð", "Þ", "ð", "þ", "÷"})) {
      out += letter;
    } else {
      // pdfTeX would stop at a character that its fonts lack.
      out += formatted("[U+{:04X}]", point);
    }
  }
  return out;
}

std::string tex_score(std::string_view cell, bool is_bold) {
  const std::size_t bracket = std::min(cell.size(), cell.find(" ["));
  std::string text = tex_text(cell.substr(0, bracket));
  if (is_bold) text = formatted("\\textbf{{{}}}", text);
  return bracket == cell.size()
             ? text
             : formatted("{} {{\\scriptsize {}}}", text, tex_text(cell.substr(bracket + 1)));
}

}  // namespace

std::string suite_latex(const Suite& suite) {
  const Table table = suite_table(suite);
  // In braces, as a bracket or a star after a line's end would be taken for part of it.
  const auto name = [](const std::string& text) { return "{" + tex_text(text) + "}"; };
  std::vector<std::vector<std::string>> grid{mapped(table.columns, name)};
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    auto& cells = grid.emplace_back(std::vector{name(table.rows[row].front())});
    for (std::size_t column = 1; column < table.columns.size(); ++column)
      cells.push_back(tex_score(table.rows[row][column], table.bold[row][column] == 'b'));
  }
  // A paper gives the average last.
  for (auto& cells : grid) {
    if (shows_average(suite)) std::rotate(cells.begin() + 1, cells.begin() + 2, cells.end());
  }
  std::string caption = suite_method(suite);
  const bool is_turned = table.columns.size() > std::max(most_columns_upright, grid.size());
  if (is_turned) {
    std::vector<std::vector<std::string>> turned(table.columns.size());
    for (const auto& cells : grid) {
      for (std::size_t column = 0; column < cells.size(); ++column)
        turned[column].push_back(cells[column]);
    }
    grid = std::move(turned);
    grid.front().front() = "{Benchmark}";
    caption = replace_all(caption, "column", "row");
  }
  std::string out = formatted(
      "% Needs \\usepackage{{booktabs}}.\n\\begin{{table*}}\n\\centering\\small\n\\caption{{{}}}\n"
      "\\begin{{tabular}}{{l{}}}\n\\toprule\n",
      tex_text(caption), std::string(grid.front().size() - 1, 'r'));
  for (std::size_t row = 0; row < grid.size(); ++row) {
    if (row == 1 || (is_turned && row + 1 == grid.size())) out += "\\midrule\n";
    out += join(grid[row], " & ") + " \\\\\n";
  }
  return out + "\\bottomrule\n\\end{tabular}\n\\end{table*}\n";
}

}  // namespace noisefloor
