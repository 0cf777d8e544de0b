#include "api/request.hpp"

#include <cmath>

#include "analysis/plan/design.hpp"
#include "api/record.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

std::string shown(const Json& value) {
  return quote(value.is_string() ? value.get<std::string>() : value.dump());
}

}  // namespace

void require_shape(bool condition, std::string_view rule) {
  if (!condition) refuse({"bad_request", formatted("In a request, {}.", rule)});
}

Request::Request(Json json) {
  require_shape(json.is_object() && json["op"].is_string(), "\"op\" names the operation");
  operation_ = json["op"];
  require_shape(json["of"].is_null() || json["of"] == "summarize" || json["of"] == "compare" ||
                    json["of"] == "leaderboard" || json["of"] == "suite",
                "\"of\" is summarize, compare, suite or leaderboard");
  subject_ = json["of"].is_null() ? "" : json["of"].get<std::string>();
  runs_ = json["runs"].is_null() ? Json::array() : std::move(json["runs"]);
  options_ = json["options"].is_null() ? Json::object() : std::move(json["options"]);
  with_ = json["with"].is_null() ? Json::array() : std::move(json["with"]);
  wants_record_ = json["record"] == true;
  require_shape(runs_.is_array() && with_.is_array() && options_.is_object(),
                R"("runs" and "with" are lists, and "options" is an object)");
}

void Request::allow(unsigned takers) {
  takers_ = takers;
  if (declared("full") == nullptr) return;
  terminal_ = {static_cast<std::size_t>(std::clamp<std::int64_t>(*count("width"), 40, 1000)),
               flag("full")};
}

bool Request::has(const std::string& name) const {
  const auto found = options_.find(name);
  return found != options_.end() && !found->is_null() && *found != false;
}

const Json& Request::option(const std::string& name) {
  static const Json nothing;
  taken_.insert(name);
  const auto found = options_.find(name);
  return found == options_.end() ? nothing : *found;
}

const Option* Request::declared(std::string_view name) const {
  for (const Option& option : all_options()) {
    if (option.name == name && (option.operations & takers_) != 0) return &option;
  }
  return nullptr;
}

Json Request::option_or_default(const std::string& name) {
  const Json& given = option(name);
  const Option* declaration = declared(name);
  return given.is_null() && declaration != nullptr ? text_or_null(declaration->values.fallback)
                                                   : given;
}

std::optional<double> Request::number(const std::string& name) {
  const Json value = option_or_default(name);
  if (value.is_null()) return std::nullopt;
  if (value.is_number()) return value.get<double>();
  if (value.is_string() && trim(value.get_ref<const std::string&>()).empty()) {
    refuse_option(name, "A number is needed here.");
  }
  const auto parsed =
      value.is_string() ? parse_number(trim(value.get_ref<const std::string&>())) : std::nullopt;
  if (!parsed)
    refuse_option(name, formatted("{} is not a plain number, such as 0.05 or 500.", shown(value)));
  return parsed;
}

std::optional<std::int64_t> Request::count(const std::string& name) {
  return number(name).transform([&](double value) {
    if (value < 0 || value != std::floor(value) || value > 0x1p53) {
      refuse_option(name,
                    formatted("{} is not a whole number from 0 to 9e15.", shown(option(name))));
    }
    return static_cast<std::int64_t>(value);
  });
}

std::string Request::text(const std::string& name) {
  const Json& value = option(name);
  if (value.is_null()) return "";
  if (!value.is_string()) refuse_option(name, formatted("{} should be text.", shown(value)));
  return value;
}

bool Request::flag(const std::string& name) {
  const Json& value = option(name);
  if (!value.is_null() && !value.is_boolean()) refuse_option(name, "This should be true or false.");
  return value == true;
}

std::vector<std::string> Request::values_of(const std::string& name) const {
  std::vector<std::string> values;
  for (const auto& [value, label] : declared(name)->values.choices) {
    if (!value.empty()) values.emplace_back(value);
  }
  return values;
}

std::string Request::chosen(const std::string& name) {
  std::string value = text(name);
  if (value.empty()) return std::string(declared(name)->values.fallback);
  const std::vector<std::string> names = values_of(name);
  if (std::ranges::contains(names, value)) return value;
  Problem problem{
      .code = "bad_option",
      .message = formatted("{} is not one of {}.", quote(value), quote_some(names, names.size())),
      .field = name};
  for (const std::string& known : names) problem.choices.push_back({name, known, known});
  refuse(problem);
}

double Request::alpha() {
  const double alpha = number("alpha").value();
  const auto confidence = number("confidence");
  if (has("alpha") && confidence)
    refuse_option("confidence", "Give α or the confidence, not both.");
  if (confidence && (confidence < 0.5 || confidence > 1 - 1e-9)) {
    refuse_option("confidence", "The confidence must be at least 50% and below 100%.", "bad_option",
                  "as a fraction, 0.5 to 1");
  }
  // Rounded, so that a confidence of 0.95 is exactly an α of 0.05.
  const double result = confidence ? std::round((1 - *confidence) * 1e12) / 1e12 : alpha;
  check_alpha(result);
  return result;
}

void Request::set_default(const std::string& name, const Json& value) {
  if (options_[name].is_null()) options_[name] = value;
}

Json Request::reading_options() const {
  Json given = Json::object();
  for (const Option& option : all_options()) {
    if ((option.operations & operations::reads) != 0)
      given[option.name] = options_.value(option.name, Json());
  }
  return given;
}

void Request::pass_over_analysis() {
  takers_ |= operations::summarize | operations::compare;
  for (const Option& option : all_options()) {
    const bool is_of_analysis =
        (option.operations & (operations::summarize | operations::compare)) != 0;
    if (is_of_analysis && (option.operations & operations::reads) == 0) taken_.emplace(option.name);
  }
}

void Request::finish() const {
  for (const auto& [name, value] : options_.items()) {
    if (value.is_null() || (taken_.contains(name) && declared(name) != nullptr)) continue;
    refuse_option(name, formatted("{} takes no option {}.", operation_, quote(name)),
                  "unknown_option");
  }
}

void Request::present(Json& result, View view) const {
  const bool shows_all = terminal_.is_full || std::ranges::contains(with_, Json("view"));
  if (const auto used = shows_all && !view.sections.empty() ? methods_in(result) : std::nullopt)
    view.sections.push_back(methods_section(*used));
  result["sentence"] = visible(join(view.paragraphs(), " "));
  for (const Json& rendering : with_) {
    require_shape(rendering == "view" || rendering == "text" || rendering == "markdown",
                  "\"with\" lists view, text or markdown");
    if (rendering == "view") result["view"] = view;
    if (rendering == "text") result["text"] = terminal_text(view, terminal_);
    if (rendering == "markdown") result["markdown"] = markdown_text(view);
  }
}

}  // namespace noisefloor
