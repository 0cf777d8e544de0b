#include <algorithm>

#include "report/render.hpp"
#include "report/terminal_layout.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_listed = 20;

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

std::string text_of(const Lines& lines) { return join(lines, "\n") + "\n"; }

Lines listed(const std::vector<std::string>& items, std::size_t most, std::string_view indent) {
  Lines lines;
  for (const std::string& item : std::span(items).first(std::min(most, items.size())))
    lines.push_back(formatted("{}{}", indent, visible(item)));
  if (items.size() > most)
    lines.push_back(
        formatted("{}… and {} more; --json has all", indent, whole(items.size() - most)));
  return lines;
}

/// A label that says more than its value does follows as a shell's comment.
Lines choice_lines(const std::vector<Choice>& choices, bool has_labels) {
  const auto flags = mapped(choices, [&](const Choice& choice) {
    return flags_of(choice.settings()) +
           (has_labels && choice.label != choice.value ? "  # " + shortened(choice.label, 40) : "");
  });
  return listed(flags, 2 * most_listed, "    ");
}

/// Numbered, each with what it would give, and under that its flags.
Lines reading_lines(const std::vector<Choice>& choices) {
  Lines lines;
  for (std::size_t at = 0; at < std::min(choices.size(), most_listed); ++at) {
    const Choice& choice = choices[at];
    const std::string flags = visible(flags_of(choice.settings()));
    const bool is_told = choice.label != choice.value;
    lines.push_back(formatted("{:>4}. {}", at + 1, is_told ? visible(choice.label) : flags));
    if (is_told) lines.push_back("        " + flags);
  }
  if (choices.size() > most_listed)
    lines.push_back(
        formatted("    … and {} more; --json has all", whole(choices.size() - most_listed)));
  return lines;
}

Lines answer_lines(const View& view, std::size_t width) {
  Lines lines = wrapped(view.title, width);
  for (const std::string& paragraph : view.paragraphs()) append(lines, wrapped(paragraph, width));
  if (!view.reading.empty()) append(lines, wrapped(view.reading, width));
  if (!view.notes.empty()) lines.emplace_back();
  for (const Note& note : view.notes) {
    append(lines, wrapped(with_flags(note), width, "! ", "  "));
    append(lines, choice_lines(note.choices, note.severity() == Severity::serious));
  }
  return lines;
}

bool has_text(const Section& section) {
  return !section.is_picture && (section.table || !section.paragraphs.empty() ||
                                 !section.reasons.empty() || !section.ids.empty());
}

Lines title_lines(const Section& section, std::size_t width) {
  Lines lines{""};
  append(lines, wrapped(section.title, width));
  return lines;
}

/// A star stands for bold.
Table starred(Table table) {
  for (std::size_t row = 0; row < table.bold.size(); ++row) {
    for (std::size_t column = 0; column < table.bold[row].size(); ++column) {
      if (table.bold[row][column] == 'b') table.rows[row][column].insert(0, "*");
    }
  }
  return table;
}

Lines whole_section(const Section& section, std::size_t width) {
  Lines lines = title_lines(section, width);
  if (section.table) append(lines, whole_table(starred(*section.table), width));
  append(lines, listed(section.ids, section.ids.size(), "  "));
  for (const std::string& text : section.paragraphs)
    append(lines, wrapped(section.table && !section.table->bold.empty()
                              ? replace_all(text, "Bold marks", "A star marks")
                              : text,
                          width, "  ", "  "));
  for (const Note& reason : section.reasons)
    append(lines, wrapped(with_flags(reason), width, "  ", "  "));
  // On one line, so that it can be copied.
  if (!section.command.empty()) append(lines, {"", "  " + visible(section.command)});
  return lines;
}

/// As many ids as fit in so many lines.
Lines ids_in_brief(std::span<const std::string> ids, std::size_t most, std::size_t width) {
  for (std::size_t shown = std::min(ids.size(), most * width / 3);; --shown) {
    // An id may be a question's whole text.
    const auto briefly = [&](const std::string& id) { return shortened(id, width * 2 / 3); };
    std::string text = join(mapped(ids.first(shown), briefly), ", ");
    if (shown < ids.size()) text += formatted(" … and {} more", whole(ids.size() - shown));
    Lines lines = wrapped(trim(text), width, "  ", "  ");
    if (lines.size() <= most || shown == 0) return lines;
  }
}

/// The first rows, or those around the marked one.
Lines rows_in_brief(const Table& table, std::size_t most, std::size_t width,
                    bool names_cut_columns) {
  const std::size_t all = table.rows.size();
  most = std::min(most, all);
  const std::size_t marked = table.marked_row.value_or(0);
  const std::size_t first = marked < most ? 0 : std::min(marked - (most / 2), all - most);
  const auto rows = std::span(table.rows).subspan(first, most);
  const Table shown{table.columns, table.alignment, {rows.begin(), rows.end()}};
  Lines lines = table_in_brief(shown, width);
  if (const auto cut = columns_cut(shown, width); names_cut_columns && !cut.empty())
    append(lines, wrapped(formatted("… {} not shown: {}", counted(cut.size(), "more column"),
                                    quote_some(cut, 8)),
                          width, "  ", "  "));
  if (most < all)
    lines.push_back(
        formatted("  … rows {} to {} of {} are shown", first + 1, first + most, whole(all)));
  return lines;
}

/// With as many of its rows as there is room for; nothing if too few would be left.
Lines section_in_brief(const Section& section, const Screen::Part& part, std::size_t room,
                       std::size_t width) {
  const std::size_t most = part.most_rows;
  const std::size_t fewest = section.table ? std::min<std::size_t>(3, most) : 1;
  for (std::size_t rows = most; rows >= fewest; --rows) {
    Lines lines = title_lines(section, width);
    append(lines, section.table
                      ? rows_in_brief(starred(*section.table), rows, width, part.wants_all_columns)
                      : ids_in_brief(section.ids, rows, width));
    if (lines.size() <= room) return lines;
  }
  return {};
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

std::string flags_of(std::span<const Setting> settings) {
  return join(mapped(settings,
                     [](const Setting& it) {
                       return flag_of(it.option) +
                              (it.value.empty() ? "" : " " + shell_word(it.value));
                     }),
              " ");
}

std::string with_flags(const Note& note, const std::string& hint) {
  auto asides = mapped(note.options, [](const Mention& it) {
    return flag_of(it.option) + (it.value.empty() ? "" : " " + it.value);
  });
  if (!hint.empty()) asides.push_back(hint);
  if (asides.empty()) return note.message;
  const std::size_t end = note.message.size() - (note.message.ends_with('.') ? 1 : 0);
  return formatted("{} ({}).", note.message.substr(0, end), join(asides, ", "));
}

std::string terminal_text(const View& view, Terminal terminal) {
  Lines lines = answer_lines(view, terminal.width);
  if (terminal.is_full) {
    for (const Section& section : view.sections) {
      if (has_text(section)) append(lines, whole_section(section, terminal.width));
    }
    return text_of(lines);
  }
  if (view.sections.empty()) return text_of(lines);
  const Lines last{"", "Add --full for all of the evidence."};
  for (const Screen::Part& part : view.screen.parts) {
    const auto& [id, most_rows, wants_all_columns] = part;
    const auto section = std::ranges::find(view.sections, id, &Section::id);
    if (section == view.sections.end() || (!section->table && section->ids.empty())) continue;
    const std::size_t used = std::min(view.screen.lines, lines.size() + last.size());
    const std::size_t room = view.screen.lines - used;
    const Lines all = wants_all_columns ? whole_section(*section, terminal.width) : Lines{};
    append(lines, wants_all_columns && all.size() <= room
                      ? all
                      : section_in_brief(*section, part, room, terminal.width));
  }
  append(lines, last);
  return text_of(lines);
}

std::string terminal_text(const Problem& problem) {
  std::string place = problem.file;
  if (problem.line > 0) place += formatted(":{}", problem.line);
  if (place.empty() && !problem.field.empty()) place = flag_of(problem.field);
  std::string out = formatted(
      "noisefloor: {}{}\n", place.empty() ? "" : visible(place) + ": ",
      visible(with_flags({problem.code, problem.message, {}, problem.options}, problem.hint)));
  if (problem.choices.empty()) return out;
  return out + "  Add one of:\n" +
         text_of(problem.code.severity() == Severity::question
                     ? reading_lines(problem.choices)
                     : choice_lines(problem.choices, false));
}

}  // namespace noisefloor
