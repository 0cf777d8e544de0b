#include "api/settings_file.hpp"

#include <cmath>

#include "api/options.hpp"
#include "read/text/text_stream.hpp"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace noisefloor {
namespace {

constexpr std::size_t most_settings_bytes = 1U << 20U;
/// The parser recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t most_dots_in_key = 16;

/// Whether the option names a file, stands in for runs, or says what is written and how.
bool is_for_one_call(const Option& option) {
  return option.type == OptionType::file || option.type == OptionType::data ||
         (option.offered != Offered::everywhere && option.name != "timeout") ||
         is_one_of(option.name, {"markdown", "latex", "csv", "to_label", "print_order", "wins",
                                 "losses", "ties"});
}

const Option& option_called(const SettingsFile& file, std::string_view key, std::uint32_t line) {
  std::vector<std::string> names;
  for (const Option& option : all_options()) {
    if (option.offered == Offered::in_requests) continue;
    if (!is_for_one_call(option)) {
      if (option.name == key) return option;
      names.emplace_back(option.name);
    } else if (option.name == key) {
      file.refuse_at(line, formatted("{} cannot be set in a file, as it names an input or an "
                                     "output. Give it with the runs.",
                                     quote(key)));
    }
  }
  const std::string_view near = nearest(key, names);
  file.refuse_at(line, formatted("There is no option {}.{}", quote(key),
                                 near.empty() ? "" : " Did you mean " + quote(near) + "?"));
}

/// The value as a request holds it, or what it should have been.
std::expected<Json, std::string> value_for(const Option& option, const toml::node& node) {
  using enum OptionType;
  if (option.type == flag) {
    if (node.is_boolean()) return Json(node.as_boolean()->get());
    return std::unexpected("true or false");
  }
  if (option.type == count) {
    if (node.is_integer() && node.as_integer()->get() >= 0) return Json(node.as_integer()->get());
    return std::unexpected("a whole number, without quotes");
  }
  if (const toml::array* list = node.as_array(); list != nullptr && option.values.are_several) {
    if (!list->is_homogeneous<std::string>()) return std::unexpected("a name, or a list of names");
    return Json(mapped(*list, [](const toml::node& it) { return it.as_string()->get(); }));
  }
  // A gate takes a margin for each benchmark.
  if (option.name == "margin" && node.value_or(std::string()).contains('='))
    return Json(node.as_string()->get());
  if (option.type == number || option.type == fraction || option.type == gap) {
    if (const auto value = node.value<double>(); value && std::isfinite(*value))
      return Json(*value);
    return std::unexpected("a number, without quotes");
  }
  const std::string given = node.is_string() ? node.as_string()->get() : "";
  std::vector<std::string> known;
  for (const auto& [value, label] : option.values.choices) {
    if (!value.empty()) known.emplace_back(value);
  }
  if (option.type == choice && !std::ranges::contains(known, given))
    return std::unexpected("one of " + quote_some(known, known.size()));
  if (given.empty()) return std::unexpected("some text in quotes");
  return Json(given);
}

void add_entry(const SettingsFile& file, const toml::key& key, const toml::node& node,
               SettingsFile::Entries& entries) {
  const std::uint32_t line = key.source().begin.line;
  const auto value = value_for(option_called(file, key.str(), line), node);
  if (!value) file.refuse_at(line, formatted("{} should be {}.", quote(key.str()), value.error()));
  const auto [known, is_new] = entries.try_emplace(std::string(key.str()), *value, line);
  if (is_new) return;
  const auto [first, second] = std::minmax(line, known->second.line);
  file.refuse_at(second, formatted("{} is also set on line {}.", quote(key.str()), first));
}

void add_read_table(SettingsFile& file, const toml::table& read) {
  for (const auto& [key, node] : read) {
    const toml::table* own = node.as_table();
    if (own == nullptr) {
      add_entry(file, key, node, file.for_all);
      continue;
    }
    const auto input = std::ranges::find(input_tables, key.str());
    if (input == input_tables.end()) {
      file.refuse_at(key.source().begin.line,
                     formatted("There is no table {}. [read.a] is for the first input, and "
                               "[read.b] for the second.",
                               quote(formatted("read.{}", key.str()))));
    }
    for (const auto& [name, value] : *own)
      add_entry(file, name, value, file.for_each.at(input - input_tables.begin()));
  }
}

void add_rules(SettingsFile& file, const toml::key& key, const toml::node& node) {
  if (!node.is_array_of_tables())
    file.refuse_at(key.source().begin.line,
                   "Each rule starts with a line [[rule]], in double brackets.");
  for (const toml::node& entry : *node.as_array()) {
    Json rule{{"file", file.name}, {"line", entry.source().begin.line}};
    for (const auto& [name, value] : *entry.as_table()) {
      const std::uint32_t line = name.source().begin.line;
      if (is_one_of(name.str(), {"name", "benchmark"})) {
        if (!value.is_string())
          file.refuse_at(line, formatted("{} should be some text in quotes.", quote(name.str())));
        rule[name.str()] = value.as_string()->get();
        continue;
      }
      SettingsFile::Entries one;
      add_entry(file, name, value, one);
      if (const auto why = why_not_in_rule(name.str())) file.refuse_at(line, *why);
      rule[name.str()] = one.begin()->second.value;
    }
    file.rules.push_back(std::move(rule));
  }
}

void check_settings_version(const SettingsFile& file, const toml::node* version) {
  if (version == nullptr)
    file.refuse_at(1, formatted("A settings file starts with version = {}.", settings_version));
  const std::uint32_t line = version->source().begin.line;
  const std::int64_t number = version->is_integer() ? version->as_integer()->get() : 0;
  if (number < 1) file.refuse_at(line, formatted("The version should be {}.", settings_version));
  if (number > settings_version) {
    refuse({"newer_format", "These settings are for a newer Noisefloor. Upgrade to use them.",
            file.name, line});
  }
}

void check_key_depths(const SettingsFile& file, std::string_view text) {
  std::uint32_t line = 0;
  for (const std::string_view row : split(text, '\n')) {
    ++line;
    const std::string_view key = trim(row.substr(0, row.find('=')));
    const bool is_plain = key.find_first_of("\"'") == std::string_view::npos && !row.contains('{');
    // Where it takes a parser to tell the key from the rest, the whole line has to be shallow.
    if (!key.starts_with('#') && std::ranges::count(is_plain ? key : row, '.') >
                                     (is_plain ? most_dots_in_key : 16 * most_dots_in_key))
      file.refuse_at(line, "This key has too many parts to be an option.");
  }
}

}  // namespace

bool can_be_set_in_file(const Option& option) { return !is_for_one_call(option); }

std::optional<std::string> why_not_in_rule(std::string_view key) {
  std::vector<std::string> known{"name", "printed_margin", "printed_min", "printed_max",
                                 "printed_min_rate"};
  for (const Option& option : all_options()) {
    if ((option.operations & operations::gate) != 0 && !is_for_one_call(option))
      known.emplace_back(option.name);
  }
  if (is_one_of(key, {"alpha", "confidence", "allow_undecided", "model", "model_a", "model_b"}))
    return formatted("{} is for the whole policy. Set it above the first rule.", quote(key));
  if (is_one_of(key, {"until_decided", "runs", "timeout", "seed"}))
    return formatted("A policy judges finished results, so a rule cannot have {}.", quote(key));
  if (std::ranges::contains(known, key)) return std::nullopt;
  const std::string_view near = nearest(key, known);
  return formatted("A rule cannot have {}.{}", quote(key),
                   near.empty() ? "" : " Did you mean " + quote(near) + "?");
}

SettingsFile read_settings_file(const SourcePtr& source) {
  SettingsFile file{source->name()};
  if (source->size() > most_settings_bytes)
    file.refuse_at(0, "This is too large to be a settings file.");
  TextStream stream(source);
  const std::string_view text = stream.rest();
  check_key_depths(file, text);
  const toml::parse_result parsed = toml::parse(text);
  if (!parsed) {
    const bool is_twice = parsed.error().description().contains("redefine");
    file.refuse_at(parsed.error().source().begin.line,
                   is_twice
                       ? "This is not valid TOML: it sets the same thing twice."
                       : "This is not valid TOML. A line is a table's name, as in [read], or a "
                         "setting, as in alpha = 0.05 or metric = \"acc\".");
  }
  check_settings_version(file, parsed.table().get("version"));
  for (const auto& [key, node] : parsed.table()) {
    if (key == "rule") {
      add_rules(file, key, node);
    } else if (key == "read" && node.is_table()) {
      add_read_table(file, *node.as_table());
    } else if (key != "version") {
      add_entry(file, key, node, file.for_all);
    }
  }
  return file;
}

}  // namespace noisefloor
