// The tabulars of a LaTeX document, or the rows of one.
#include <algorithm>

#include "read/formats/card/grid.hpp"
#include "read/table/words.hpp"
#include "read/text/list_text.hpp"

namespace noisefloor {
namespace {

constexpr noisefloor::Words tabulars{
    "tabular tabular* tabularx tabulary longtable tblr NiceTabular"};
/// These take their width before their columns.
constexpr noisefloor::Words sized_tabulars{"tabular* tabularx tabulary"};
/// Commands whose first argument is no text.
constexpr noisefloor::Words commands_with_setting{
    "cite citep citet citealp citeyearpar ref label cline cmidrule rowcolor cellcolor color "
    "textcolor colorbox hspace vspace phantom hphantom noalign href rotatebox raisebox scalebox "
    "parbox includegraphics footnote tnote arrayrulecolor Xhline hhline cdashline end"};
/// Commands whose first two or three arguments are no text.
constexpr noisefloor::Words commands_with_settings{
    "rule fontsize resizebox setlength specialrule begin"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> latex_symbols{
    {{"pm", "±"},
     {"textpm", "±"},
     {"dagger", "†"},
     {"dag", "†"},
     {"ddagger", "‡"},
     {"ddag", "‡"},
     {"ast", "*"},
     {"star", "*"},
     {"uparrow", "↑"},
     {"downarrow", "↓"},
     {"Delta", "Δ"},
     {"times", "×"},
     {"tau", "τ"},
     {"sim", "~"},
     {"approx", "≈"},
     {"textendash", "–"},
     {"textemdash", "—"},
     {"quad", " "}}};
constexpr std::size_t farthest_caption = 32768;
constexpr std::size_t deepest_braces = 32;
constexpr std::size_t longest_latex_cell = 4096;

void skip_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
}

/// Moves past a group in these brackets, if one comes next, and gives what is in it.
std::optional<std::string_view> take_group(std::string_view& text, char open = '{',
                                           char close = '}') {
  std::string_view rest = text;
  skip_spaces(rest);
  if (!rest.starts_with(open)) return std::nullopt;
  std::size_t end = 0;
  for (int depth = 0; end < rest.size(); end += rest[end] == '\\' ? 2 : 1) {
    depth += rest[end] == open ? 1 : 0;
    if (rest[end] == close && --depth == 0) break;
  }
  text = rest.substr(std::min(rest.size(), end + 1));
  return rest.substr(1, end - 1);
}

void skip_options(std::string_view& text) {
  while (take_group(text, '[', ']')) {
  }
}

/// Moves past the letters that follow a backslash.
std::string_view take_command(std::string_view& text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_letter));
  text.remove_prefix(name.size());
  return name;
}

bool is_layout_command(std::string_view name) {
  return name.ends_with("rule") || name.ends_with("line") || name.ends_with("space") ||
         commands_with_setting.has(name) || commands_with_settings.has(name);
}

struct LatexCell {
  std::string text{};
  std::size_t columns = 1;
  double rows = 1;  ///< negative if it reaches up
};

void add_latex(std::string_view text, LatexCell& cell, std::size_t depth);

void add_command(std::string_view& text, LatexCell& cell, std::size_t depth) {
  const std::string_view name = take_command(text);
  if (name.empty() && !text.empty()) {
    cell.text += std::string_view("%&_#$").contains(text.front()) ? text.front() : ' ';
    return text.remove_prefix(1);
  }
  const auto symbol = std::ranges::find(latex_symbols, name, [](auto& it) { return it.first; });
  if (symbol != latex_symbols.end()) {
    cell.text += symbol->second;
    return;
  }
  skip_options(text);
  if (name == "cmidrule") take_group(text, '(', ')');
  if (name == "multicolumn" || name == "multirow") {
    const double span = parse_number(trim(take_group(text).value_or(""))).value_or(1);
    const double most = longest_span;
    if (name == "multirow") cell.rows = std::clamp(std::round(span), -most, most);
    if (name == "multicolumn") cell.columns = static_cast<std::size_t>(std::clamp(span, 1.0, most));
    skip_options(text);
    if (!take_group(text) && text.starts_with('*')) text.remove_prefix(1);
    return skip_options(text);
  }
  if (commands_with_setting.has(name) || commands_with_settings.has(name)) take_group(text);
  if (commands_with_settings.has(name)) {
    skip_options(text);
    take_group(text);
    if (name == "specialrule") take_group(text);
  }
  if (name == "textsuperscript" || name == "textsubscript") {
    const std::string mark = name == "textsubscript" ? "_{" : "^{";
    add_latex(mark + std::string(take_group(text).value_or("")) + "}", cell, depth + 1);
  }
  // A macro of the author's may stand for a name, or wrap a small number after a score.
  const bool follows_number = !cell.text.empty() && is_digit(cell.text.back());
  std::string_view rest = text;
  if (const auto argument = take_group(rest); argument && follows_number && has_digit(*argument)) {
    add_latex("_{" + std::string(*argument) + "}", cell, depth + 1);
    text = rest;
  } else if (trim(cell.text).empty() && argument.value_or("").empty() && !is_layout_command(name) &&
             rest.find_first_not_of(" \t\r\n{}") == std::string_view::npos) {
    cell.text += name;
  }
}

/// Writes superscripts and subscripts as HTML, which `without_markup` knows.
void add_latex(std::string_view text, LatexCell& cell, std::size_t depth) {
  while (!text.empty() && depth < deepest_braces) {
    const char c = text.front();
    text.remove_prefix(1);
    if (c == '\\') {
      add_command(text, cell, depth);
    } else if (c == '^' || c == '_') {
      auto small = take_group(text);
      if (!small) {
        const std::string_view from = text;
        text.remove_prefix(text.empty() ? 0 : 1);
        if (from.starts_with('\\')) take_command(text);
        small = from.substr(0, from.size() - text.size());
      }
      cell.text += c == '^' ? "<sup>" : "<sub>";
      add_latex(*small, cell, depth + 1);
      cell.text += c == '^' ? "</sup>" : "</sub>";
    } else if (c != '{' && c != '}' && c != '$') {
      cell.text += c == '~' ? ' ' : c;
    }
  }
}

/// With spaces in place of comments, so that lines keep their numbers.
std::string without_comments(std::string_view text) {
  std::string out(text);
  for (std::size_t at = 0; at < out.size(); at += out[at] == '\\' ? 2 : 1) {
    if (out[at] != '%') continue;
    for (std::size_t end = at; end < out.size() && out[end] != '\n'; ++end) out[end] = ' ';
  }
  return out;
}

/// The caption of the float that a place is in, whether it stands above or below.
std::string caption_at(std::string_view text, std::size_t place) {
  const std::size_t from = place - std::min(place, farthest_caption);
  text = text.substr(from, place - from + farthest_caption);
  place -= from;
  const std::size_t start = text.rfind("\\begin{table", place);
  const std::size_t end = text.find("\\end{table", start == std::string_view::npos ? 0 : start);
  if (end < place) return "";
  text = text.substr(0, end).substr(start == std::string_view::npos ? 0 : start);
  constexpr std::string_view command = "\\caption";
  std::string captions;
  while (text.contains(command)) {
    text.remove_prefix(text.find(command) + command.size());
    const std::string_view ending = take_command(text);
    if (text.starts_with('*')) text.remove_prefix(1);
    if (ending == "of") take_group(text);
    skip_options(text);
    LatexCell caption;
    add_latex(take_group(text).value_or(""), caption, 0);
    if (ending != "setup") captions += caption.text + " ";
  }
  return without_markup(captions);
}

class TabularReader {
 public:
  TabularReader(std::string_view text, std::uint32_t line) : text_(text), line_(line) {}

  /// Reads up to the end of the tabular, and gives the bytes that it took.
  std::size_t read() {
    int depth = 0;
    std::size_t at = 0;
    for (; at < text_.size(); ++at) {
      const std::string_view rest = text_.substr(at);
      depth += rest.starts_with('{') || rest.starts_with("\\begin{") ? 1 : 0;
      depth -= rest.starts_with('}') || rest.starts_with("\\end{") ? 1 : 0;
      if (depth < 0) break;
      const bool ends_row = rest.starts_with("\\\\") || rest.starts_with("\\tabularnewline");
      if (depth == 0 && (ends_row || rest.starts_with('&'))) {
        end_cell(at, ends_row);
        std::string_view next = rest.substr(1);
        if (ends_row && take_command(next).empty()) next.remove_prefix(1);
        if (ends_row && next.starts_with('[')) skip_options(next);
        start_ = text_.size() - next.size();
        at = start_ - 1;
      } else if (rest.starts_with('\\')) {
        ++at;
      }
    }
    at = std::min(at, text_.size());
    if (!cells_.empty()) end_cell(at, true);
    return at;
  }

  CardGrid grid;

 private:
  void end_cell(std::size_t end, bool ends_row) {
    line_ += std::ranges::count(text_.substr(counted_, end - counted_), '\n');
    counted_ = end;
    LatexCell& cell = cells_.emplace_back();
    add_latex(shortened(trim(text_.substr(start_, end - start_)), longest_latex_cell), cell, 0);
    cell.text = without_markup(cell.text);
    if (ends_row) end_row();
  }

  /// The rows under a \multirow keep their own cells, which are blank.
  void end_row() {
    GridBuilder builder;
    builder.start_row(line_);
    std::vector<double> spans;
    for (const LatexCell& cell : std::exchange(cells_, {})) {
      builder.add_cell(cell.text, cell.columns);
      spans.insert(spans.end(), cell.columns, cell.rows);
    }
    GridRow row = builder.finish("").rows.front();
    rows_left_.resize(std::max(rows_left_.size(), row.cells.size()));
    for (std::size_t column = 0; column < std::min(row.cells.size(), spans.size()); ++column) {
      std::string& text = row.cells[column];
      const bool is_covered = rows_left_[column]-- > 0 && text.empty();
      if (is_covered && column < grid.rows.back().cells.size())
        text = grid.rows.back().cells[column];
      if (!is_covered) rows_left_[column] = spans[column] - 1;
      for (std::size_t up = 1; static_cast<double>(up) < -spans[column] && up <= grid.rows.size();
           ++up) {
        auto& above = grid.rows[grid.rows.size() - up].cells;
        if (column < above.size() && above[column].empty()) above[column] = text;
      }
    }
    grid.rows.push_back(std::move(row));
  }

  std::string_view text_;
  std::uint32_t line_;
  std::size_t counted_ = 0;
  std::size_t start_ = 0;  ///< of the cell that is open
  std::vector<LatexCell> cells_;
  std::vector<double> rows_left_;  ///< by column
};

}  // namespace

std::vector<CardGrid> latex_grids(std::string_view given) {
  if (!given.contains('&') || !given.contains("\\\\")) return {};
  const std::string whole_text = without_comments(given);
  std::vector<CardGrid> grids;
  std::string_view text = whole_text;
  std::size_t counted = 0;
  std::uint32_t line = 1;
  constexpr std::string_view opening = "\\begin";
  while (text.contains(opening)) {
    text.remove_prefix(text.find(opening) + opening.size());
    const std::string_view kind = take_group(text).value_or("");
    if (!tabulars.has(kind)) continue;
    if (sized_tabulars.has(kind)) take_group(text);
    skip_options(text);
    take_group(text);
    const std::size_t start = whole_text.size() - text.size();
    line += std::ranges::count(given.substr(counted, start - counted), '\n');
    counted = start;
    TabularReader reader(text, line);
    text.remove_prefix(reader.read());
    if (reader.grid.rows.size() > 1) reader.grid.title = caption_at(whole_text, start);
    grids.push_back(std::move(reader.grid));
  }
  const auto ends_row = [](std::string_view it) {
    return it.contains(" & ") && it.contains("\\\\");
  };
  if (grids.empty() && !given.contains('|') &&
      std::ranges::count_if(lines_of(given), ends_row) > 1) {
    TabularReader reader(whole_text, 1);
    reader.read();
    grids.push_back(std::move(reader.grid));
  }
  return grids;
}

}  // namespace noisefloor
