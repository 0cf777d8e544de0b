#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "api/json.hpp"
#include "api/options.hpp"
#include "report/render.hpp"

namespace noisefloor {

/// A request's options, each checked as it is taken. A number may come as text. One that is null or
/// left out has its declared default, if there is one.
class Request {
 public:
  explicit Request(Json json);

  /// Says, by `operations`, whose options this request may have.
  void allow(unsigned takers);

  [[nodiscard]] const std::string& operation() const { return operation_; }
  /// The analysis that a ledger, evidence or report request follows up, from `of`.
  [[nodiscard]] const std::string& subject() const { return subject_; }
  [[nodiscard]] const Json& runs() const { return runs_; }
  [[nodiscard]] const Json& options() const { return options_; }

  /// Whether an option is given, without taking it.
  [[nodiscard]] bool has(const std::string& name) const;

  /// As it is given, or null.
  const Json& option(const std::string& name);
  std::optional<double> number(const std::string& name);
  std::optional<std::int64_t> count(const std::string& name);
  std::string text(const std::string& name);
  bool flag(const std::string& name);

  /// One of the values declared for a choice, or the empty string.
  std::string chosen(const std::string& name);

  /// The value of a choice, as the enumerator that has its place among those declared.
  template <typename Enum>
  std::optional<Enum> choice(const std::string& name) {
    const std::string value = chosen(name);
    const std::vector<std::string> all = values_of(name);
    if (value.empty()) return std::nullopt;
    return static_cast<Enum>(std::ranges::find(all, value) - all.begin());
  }

  [[nodiscard]] std::vector<std::string> values_of(const std::string& name) const;

  /// From `alpha` or `confidence`.
  double alpha();

  void set_runs(Json runs) { runs_ = std::move(runs); }
  void set_subject(std::string subject) { subject_ = std::move(subject); }
  void set_default(const std::string& name, const Json& value);
  void set(const std::string& name, const Json& value) { options_[name] = value; }
  void remove(const std::string& name) { options_.erase(name); }

  /// Those given that change how runs are read.
  [[nodiscard]] Json reading_options() const;

  /// Lets a follow-up keep the options of the summary or comparison, which then change nothing.
  void pass_over_analysis();

  /// Refuses any option that was not taken.
  void finish() const;

  void add_rendering(std::string_view name) { with_.push_back(name); }

  [[nodiscard]] bool wants_rendering() const { return !with_.empty(); }
  [[nodiscard]] bool wants_record() const { return wants_record_; }

  /// Adds the sentence to a result, and whichever renderings the request asks for under `with`.
  void present(Json& result, View view) const;

  /// What a settings file says for every input, whether or not this operation takes it.
  Json from_settings = Json::object();
  Json settings_file{};  ///< that it came from
  /// If its metric is one of several: all of them, so that a table is read only once.
  std::vector<std::string> among_metrics;
  /// Of `score_direction` and `score_range`, those that were not given for this metric alone.
  std::set<std::string> shared_scale;

 private:
  [[nodiscard]] const Option* declared(std::string_view name) const;
  Json option_or_default(const std::string& name);

  unsigned takers_ = 0;
  bool wants_record_ = false;
  std::string operation_;
  std::string subject_;
  Json runs_;
  Json options_;
  Json with_;
  Terminal terminal_;
  std::set<std::string> taken_;
};

/// Refuses a request that no program of ours would send.
void require_shape(bool condition, std::string_view rule);

}  // namespace noisefloor
