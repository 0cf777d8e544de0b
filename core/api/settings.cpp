#include "api/settings.hpp"

#include "api/settings_file.hpp"

namespace noisefloor {
namespace {

using Entries = SettingsFile::Entries;

const Option* option_of(std::string_view name, unsigned takers) {
  const auto found = std::ranges::find_if(all_options(), [&](const Option& it) {
    return it.name == name && (it.operations & takers) != 0;
  });
  return found == all_options().end() ? nullptr : &*found;
}

/// Whether the request gives the option, or another that stands in its place.
bool is_overridden(const Request& request, const std::string& name) {
  const auto gives = [&](const std::string& it) {
    return !request.options().value(it, Json()).is_null();
  };
  // A form fills its gate's rule in from the file, and then sends the whole of it.
  const bool is_of_form =
      request.operation() == "gate" && !request.subject().empty() &&
      is_one_of(name, {"min_rate", "max_width", "margin", "no_regressions", "until_decided", "runs",
                       "min", "max", "keep", "each", "alarm"});
  return is_of_form || gives(name) || gives("printed_" + name) ||
         (name == "alpha" && gives("confidence")) || (name == "confidence" && gives("alpha"));
}

/// Whether a gate judges B in the order that a seed settles.
bool has_seeded_order(const Request& request, const SettingsFile& file) {
  const auto is_set = [&](const std::string& name) {
    const auto entry = file.for_all.find(name);
    return is_overridden(request, name)
               ? request.has(name)
               : entry != file.for_all.end() && entry->second.value != false;
  };
  const bool is_pair =
      request.runs().size() == 2 || request.subject() == "compare" || is_set("margin");
  return !request.has("order") && (request.has("progress") || request.has("print_order") ||
                                   (is_pair && is_set("until_decided")));
}

/// Whether this call does what the option is about: one file serves every command.
bool is_of_call(const Request& request, const SettingsFile& file, const std::string& name,
                unsigned command) {
  const Option* option = option_of(name, command);
  if (option == nullptr) return false;
  const bool is_plan = (command & operations::power) != 0;
  if ((option->operations & operations::reads) != 0)
    return !request.runs().empty() || (is_plan && name == "benchmark");
  if (is_plan && is_one_of(name, {"seed", "draws"})) {
    const auto check = file.for_all.find("check");
    return request.has("check") || (check != file.for_all.end() && check->second.value == true);
  }
  if (name == "seed" && command == operations::gate) return has_seeded_order(request, file);
  return name != "seed" || command != operations::import || request.has("to_label");
}

/// Each run's table. A page says which of its boxes a run is in, and may leave the other out.
std::vector<Entries> entries_by_run(const SettingsFile& file, const Json& runs) {
  const auto side_of = [](const Json& run) {
    const Json side = run.is_object() ? run.value("side", Json()) : Json();
    return side == "a" ? 0U : (side == "b" ? 1U : none);
  };
  const bool have_sides =
      std::ranges::none_of(runs, [&](const Json& run) { return side_of(run) == none; });
  if (!have_sides && runs.size() == 1 && !file.for_each[1].empty()) {
    file.refuse_at(file.for_each[1].begin()->second.line,
                   "[read.b] is for a second input, and only one was given.");
  }
  std::vector<Entries> entries(runs.size());
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const std::size_t table = have_sides ? side_of(runs[at]) : at;
    if (table < file.for_each.size()) entries[at] = file.for_each.at(table);
  }
  return entries;
}

/// Moves to `for_all` what cannot be kept with one input: a run's name, and what all must share.
void lift_shared(const SettingsFile& file, unsigned command, std::vector<Entries>& by_run,
                 Entries& for_all) {
  const std::vector<Entries> given = by_run;
  for (std::size_t at = 0; at < given.size(); ++at) {
    for (const auto& [name, entry] : given[at]) {
      const Option* option = option_of(name, operations::reads);
      if (option == nullptr) {
        file.refuse_at(
            entry.line,
            formatted("{} is not about reading one input. Move it to the top of the file.",
                      quote(name)));
      }
      if (option->field.fold == columns_fold) continue;
      const bool is_shared = std::ranges::all_of(given, [&](const Entries& other) {
        return other.contains(name) && other.at(name).value == entry.value;
      });
      if (option->field.fold == measures_fold && !is_shared) continue;
      by_run[at].erase(name);
      if (name == "model" && given.size() == 2) {
        for_all.insert_or_assign(formatted("model_{}", input_tables.at(at)), entry);
      } else if (is_shared) {
        for_all.insert_or_assign(name, entry);
      } else if (option_of(name, command) != nullptr) {
        file.refuse_at(entry.line, formatted("{} has to be the same for every input. Move it under "
                                             "[read].",
                                             quote(name)));
      }
    }
  }
}

/// A run's own options stand in place of the request's, so they have to hold the file's too.
void give_to_run(const Request& request, const Entries& for_all, const Entries& own, Json& run) {
  if (!run.is_object() || (own.empty() && !run.contains("options"))) return;
  Json columns = run.value("options", Json::object());
  if (!columns.is_object()) return;
  const bool has_own = run.contains("options");
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    const bool is_column = option.field.fold == columns_fold;
    if (!is_column && option.field.fold != measures_fold) continue;
    const Json flag =
        is_column && has_own ? columns.value(name, Json()) : request.options().value(name, Json());
    if (flag.is_null() && own.contains(name) && (!is_column || name.ends_with("_col")))
      run["stated"][name] = own.at(name).value;
    if (!is_column) continue;
    const Entries& nearest = own.contains(name) ? own : for_all;
    const Json value = flag.is_null() && nearest.contains(name) ? nearest.at(name).value : flag;
    // With a file of labels, the column is one of that file's.
    const bool is_of_labels = name == "label_col" && request.has("labels") && value != no_column;
    if (!value.is_null() && (!is_of_labels || own.contains(name))) columns[name] = value;
  }
  run["options"] = columns;
}

/// JSON's strings are TOML's too, but for the one control character that JSON leaves as it is.
std::string toml_value(const std::string& name, const Json& value) {
  using enum OptionType;
  const Option* option = option_of(name, ~0U);
  const OptionType type = option == nullptr ? text : option->type;
  if (value.is_boolean()) return value.dump();
  if (value.is_array())
    return "[" + join(mapped(value, [&](const Json& it) { return toml_value(name, it); }), ", ") +
           "]";
  const std::string given = value.is_string() ? value.get<std::string>() : value.dump();
  if (type == flag) return "true";
  if (const auto parsed = parse_number(given); parsed && type >= count && type <= gap)
    return type == count ? formatted("{:.0f}", *parsed) : Json(*parsed).dump();
  return replace_all(Json(given).dump(-1, ' ', false, Json::error_handler_t::replace), "\x7f",
                     "\\u007f");
}

std::string toml_lines(const Json& options) {
  std::string text;
  for (const auto& [name, value] : options.items()) {
    if (!value.is_null()) text += formatted("{} = {}\n", name, toml_value(name, value));
  }
  return text;
}

}  // namespace

Problem AppliedSettings::placed(Problem problem) const {
  if (const auto line = lines.find(problem.field); line != lines.end() && problem.file.empty()) {
    problem.file = file;
    problem.line = line->second;
  }
  return problem;
}

AppliedSettings apply_settings(Sources& sources, Request& request, unsigned command) {
  if (!request.has("settings") || option_of("settings", command) == nullptr) return {};
  const SettingsFile file = read_settings_file(sources.source(request.option("settings")));
  request.settings_file = request.option("settings");
  request.remove("settings");
  Entries for_all = file.for_all;
  std::vector<Entries> by_run = entries_by_run(file, request.runs());
  lift_shared(file, command, by_run, for_all);
  Json runs = request.runs();
  for (std::size_t at = 0; at < by_run.size(); ++at)
    give_to_run(request, for_all, by_run[at], runs[at]);
  request.set_runs(std::move(runs));

  for (const auto& [name, entry] : for_all) request.from_settings[name] = entry.value;
  if (!file.rules.empty()) request.from_settings["rules"] = file.rules;
  if (!file.rules.empty() && command == operations::gate && request.subject().empty()) {
    if (request.has("rules"))
      refuse_option("rules", "The settings have rules too. Give the whole policy in one place.");
    request.set("rules", file.rules);
  }
  // What the file says of one score's scale may not suit another that is asked for.
  const auto is_another = [&](const char* name) {
    const Json asked = request.options().value(name, Json());
    const bool is_pinned = for_all.contains("metric") || for_all.contains("score_col");
    return is_pinned && !asked.is_null() &&
           asked != request.from_settings.value("metric", Json()) &&
           asked != request.from_settings.value("score_col", Json());
  };
  for (const char* name : {"score_direction", "score_range"}) {
    if (!request.has(name) && (is_another("metric") || is_another("score_col")))
      request.shared_scale.emplace(name);
  }
  std::erase_if(for_all, [&](const auto& it) {
    return !is_of_call(request, file, it.first, command) || is_overridden(request, it.first);
  });
  AppliedSettings applied{file.name};
  for (const auto& [name, entry] : for_all) {
    // To leave a flag out is to set it to false.
    if (entry.value != false) request.set_default(name, entry.value);
    applied.lines[name] = entry.line;
  }
  return applied;
}

std::string settings_text(const Json& for_all, const std::vector<Json>& for_each,
                          const std::vector<Json>& rules) {
  std::string text = formatted("version = {}\n\n[read]\n{}", settings_version, toml_lines(for_all));
  for (std::size_t at = 0; at < for_each.size(); ++at) {
    const std::string lines = toml_lines(for_each[at]);
    if (lines.empty()) continue;
    if (at >= input_tables.size()) {
      refuse({"bad_settings",
              "A settings file can hold a reading of its own for only the first two inputs."});
    }
    text += formatted("\n[read.{}]\n{}", input_tables.at(at), lines);
  }
  for (const Json& rule : rules) text += "\n[[rule]]\n" + toml_lines(rule);
  return text;
}

}  // namespace noisefloor
