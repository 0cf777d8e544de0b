#include <algorithm>

#include "report/render.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t most_listed = 20;

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(
      text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; });
}

std::string wrapped(std::string_view raw, std::string_view first_indent, std::string_view indent) {
  const std::string text = visible(raw);
  std::string out(first_indent);
  std::size_t column = width_of(first_indent);
  bool is_first = true;
  for (const std::string_view word : split(text, ' ')) {
    if (!is_first && column + 1 + width_of(word) > line_width) {
      out.append("\n").append(indent);
      column = indent.size();
    } else if (!is_first) {
      out += ' ';
      ++column;
    }
    out += word;
    column += width_of(word);
    is_first = false;
  }
  return out + "\n";
}

std::string table_text(const Table& table) {
  auto rows = table.rows;
  rows.insert(rows.begin(), table.columns);
  std::vector<std::size_t> widths(table.columns.size());
  for (auto& row : rows) {
    row.resize(widths.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = visible(row[i]);
      widths[i] = std::max(widths[i], width_of(row[i]));
    }
  }
  std::string out;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      line += "  " + (table.alignment[i] == 'r' ? padding + row[i] : row[i] + padding);
    }
    out += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return out;
}

std::string list_text(const std::vector<std::string>& items, std::size_t most,
                      std::string_view indent) {
  std::string out;
  for (const std::string& item : std::span(items).first(std::min(most, items.size()))) {
    out += formatted("{}{}\n", indent, visible(item));
  }
  if (items.size() > most)
    out += formatted("{}… and {} more; --json has all\n", indent, whole(items.size() - most));
  return out;
}

std::string choices_text(const std::vector<Choice>& choices) {
  const auto flags = mapped(choices, [](const Choice& choice) {
    return flag_of(choice.option) + (choice.value.empty() ? "" : " " + shell_word(choice.value));
  });
  return list_text(flags, 2 * most_listed, "    ");
}

}  // namespace

std::string shell_word(std::string_view text) {
  const auto is_safe = [](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           std::string_view("_-+.,:/@").contains(c);
  };
  if (!text.empty() && std::ranges::all_of(text, is_safe)) return std::string(text);
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string flag_of(std::string_view option) { return "--" + replace_all(option, "_", "-"); }

std::string with_flags(const Note& note, const std::string& hint) {
  auto asides = mapped(note.options, [](const Mention& it) {
    return flag_of(it.option) + (it.value.empty() ? "" : " " + it.value);
  });
  if (!hint.empty()) asides.push_back(hint);
  if (asides.empty()) return note.message;
  const std::size_t end = note.message.size() - (note.message.ends_with('.') ? 1 : 0);
  return formatted("{} ({}).", note.message.substr(0, end), join(asides, ", "));
}

std::string terminal_text(const View& view) {
  // The sentence stays on one line, so that it can be searched and quoted.
  std::string out = formatted("{}\n{}\n", visible(view.title), visible(view.sentence));
  if (!view.notes.empty()) out += "\n";
  for (const Note& note : view.notes)
    out += wrapped(with_flags(note), "! ", "  ") + choices_text(note.choices);
  for (const Section& section : view.sections) {
    if (section.is_picture || (!section.table && section.paragraphs.empty() &&
                               section.reasons.empty() && section.ids.empty()))
      continue;
    out += formatted("\n{}\n", visible(section.title));
    if (section.table) out += table_text(*section.table);
    out += list_text(section.ids, most_listed, "  ");
    for (const std::string& paragraph : section.paragraphs) out += wrapped(paragraph, "  ", "  ");
    for (const Note& reason : section.reasons) out += wrapped(with_flags(reason), "  ", "  ");
    if (!section.command.empty()) out += formatted("\n  {}\n", visible(section.command));
  }
  return out;
}

std::string terminal_text(const Problem& problem) {
  std::string place = problem.file;
  if (problem.line > 0) place += formatted(":{}", problem.line);
  if (place.empty() && !problem.field.empty()) place = flag_of(problem.field);
  std::string out = formatted(
      "noisefloor: {}{}\n", place.empty() ? "" : visible(place) + ": ",
      visible(with_flags({problem.code, problem.message, {}, problem.options}, problem.hint)));
  if (!problem.choices.empty()) out += "  Add one of:\n" + choices_text(problem.choices);
  return out;
}

}  // namespace noisefloor
