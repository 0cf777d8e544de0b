#include "report/csv.hpp"

#include <cmath>
#include <map>
#include <set>

#include "base/mapped.hpp"
#include "read/text/json_value.hpp"
#include "report/export_facts.hpp"
#include "scores/csv_cell.hpp"
#include "scores/signatures.hpp"

namespace noisefloor {
namespace {

std::string incomplete_reason(const Run& run) {
  const Note* found = find_note(run.account.notes, {"incomplete_run"});
  return found == nullptr ? "" : found->message;
}

/// With NaN for each answer that is blank, and for each question that no run was asked. What other
/// rows show to be missing needs no row of its own.
Answers with_blanks(const Scores& scores, const Run& run) {
  Answers answers = run.answers();
  answers.lost.clear();
  for (const Index question : answers.unscored()) {
    const auto has_row = [&](const Run& other) {
      return other.answers().has(question) ||
             std::ranges::binary_search(other.answers().blank, question);
    };
    if (!has_row(run) && std::ranges::any_of(scores.runs, has_row))
      answers.excused.push_back(question);
  }
  std::ranges::sort(answers.excused);
  return answers.with_unscored_as(std::nan(""));
}

struct Placed {
  Index question;
  Index answer;
};

/// As the files have them, since some checks go by the order of the rows. Those with no row follow.
std::vector<Placed> in_order_of_rows(const Answers& answers) {
  std::vector<Placed> order;
  order.reserve(answers.all.size());
  for (Index question = 0; question + 1 < answers.starts.size(); ++question) {
    for (Index at = answers.starts[question]; at < answers.starts[question + 1]; ++at)
      order.push_back({question, at});
  }
  const auto place_of = [&](Placed it) {
    const Answer& answer = answers.all[it.answer];
    return answer.row == none ? ~std::uint64_t{0}
                              : (std::uint64_t{answer.part} << 32U) | answer.row;
  };
  if (!std::ranges::is_sorted(order, {}, place_of)) std::ranges::stable_sort(order, {}, place_of);
  return order;
}

/// A harness's log stays the place for its text, which may be far longer than its scores.
bool has_table_text(const Recording& file) { return file.evidence && !file.columns.roles.empty(); }

std::string text_cells(const Answers& answers, const Answer& answer) {
  const Recording& file = answers.recording_of(answer);
  if (answer.row == none || !has_table_text(file)) return ",,,";
  const Evidence words = file.evidence(answers.detail_of(answer).place);
  return formatted(",{},{},{}", text_cell(words.question), text_cell(words.answer),
                   text_cell(words.target));
}

/// That of the analysis, or else a column of costs that only some runs have.
std::optional<std::pair<AnswerColumn, std::string>> exported_cost(const Scores& scores) {
  if (scores.cost) return std::pair(*scores.cost, scores.cost_name);
  std::set<std::string> names;
  for (const Run& run : scores.runs) {
    for (const Part& part : run.answers().parts) {
      if (!part.recording->extras.has(AnswerColumn::cost)) continue;
      if (part.recording->cost_names.empty()) return std::nullopt;
      names.insert(part.recording->cost_names.begin(), part.recording->cost_names.end());
    }
  }
  if (names.size() != 1) return std::nullopt;
  return std::pair(AnswerColumn::cost, *names.begin());
}

/// The columns that only some exports have: each question's benchmark, and each answer's whole
/// repeat and asides.
struct AddedColumns {
  std::string header;
  std::vector<std::string> of_benchmarks;
  std::vector<Index> benchmark_of;
  bool has_repeats;
  bool has_judges;
  const Scores& scores;
  Formula formula = Formula::mean;
  std::vector<AnswerColumn> extras;
  std::string cost_name;  ///< as a cell, after its comma

  explicit AddedColumns(const Scores& of)
      : benchmark_of(of.questions.size()),
        has_repeats(std::ranges::any_of(
            of.runs, [](const Run& run) { return run.answers().whole_repeats > 0; })),
        has_judges(std::ranges::any_of(
            of.runs,
            [](const Run& run) { return !judges_of(run.answers(), run.answers().all).empty(); })),
        scores(of) {
    if (const auto& parts = scores.runs.front().answers().parts; !parts.empty())
      formula = parts.front().measure->formula;
    const bool are_weighed =
        scores.is_stated_by_question ||
        (!scores.benchmarks.empty() && scores.benchmarks.front().stated_weight);
    for (const auto& [name, questions, metric, weight] : scores.benchmarks) {
      for (const Index question : questions)
        benchmark_of[question] = static_cast<Index>(of_benchmarks.size());
      of_benchmarks.push_back("," + text_cell(name) +
                              (are_weighed ? "," + (weight ? exact(*weight) : "questions") : ""));
    }
    if (!scores.benchmarks.empty())
      header = are_weighed ? ",benchmark,benchmark_weight" : ",benchmark";
    if (has_repeats) header += scores.has_seeds ? ",seed" : ",whole_repeat";
    if (has_judges) header += ",judge_model";
    const auto add = [&](AnswerColumn kind, const char* name) {
      if (std::ranges::none_of(scores.runs,
                               [&](const Run& run) { return run.answers().extras.has(kind); }))
        return;
      extras.push_back(kind);
      header += name;
    };
    add(AnswerColumn::label, ",label");
    if (scores.classes.targets > 0) {
      add(AnswerColumn::target, ",target");
      add(AnswerColumn::prediction, ",prediction");
    }
    add(AnswerColumn::weight, ",answer_weight");
    add(AnswerColumn::shown_first, ",shown_first");
    if (const auto cost = exported_cost(scores)) {
      add(cost->first, ",cost,cost_name");
      cost_name = "," + text_cell(cost->second);
    }
    if (formula != Formula::mean) header += ",formula";
    if (scores.clusters.are_sources) header += formatted(",{}_id", scores.clusters.noun);
  }

  [[nodiscard]] std::string cells(Index question, const Answers& run, const Answer& answer) const {
    std::string text = of_benchmarks.empty() ? "" : of_benchmarks[benchmark_of[question]];
    if (has_repeats) text += answer.repeat == no_repeat ? "," : formatted(",{}", answer.repeat + 1);
    if (has_judges)
      text += "," + text_cell(run.recording_of(answer).labels[run.detail_of(answer).judge]);
    for (const AnswerColumn kind : extras) {
      const double value = run.extras.at(kind, &answer - run.all.data());
      const bool is_class = kind == AnswerColumn::target || kind == AnswerColumn::prediction;
      text += ',';
      if (!std::isnan(value))
        text +=
            is_class ? text_cell(scores.classes.names[static_cast<Index>(value)]) : exact(value);
    }
    text += cost_name;
    if (formula != Formula::mean)
      text += formatted(",{}", formula_names.at(std::to_underlying(formula)));
    if (scores.clusters.are_sources) text += "," + text_cell(scores.clusters.name_of(question));
    return text;
  }
};

class ScoresWriter {
 public:
  ScoresWriter(const Scores& scores, CsvExtras extras)
      : scores_(scores), added_(scores), keeps_origins_(extras == CsvExtras::origins) {
    const Metric& metric = scores.metric;
    // The values alone may not show that they are graded, or on what scale.
    if (metric.kind != MetricKind::pass_fail) {
      scale_ = metric.range
                   ? "," + text_cell(formatted("{}:{}", metric.range->low, metric.range->high))
                   : ",none";
    }
    for (const Run& run : scores.runs) {
      has_lacks_ |= !lack_of(run).empty();
      has_facts_ |= !export_facts_json(scores, run, nullptr, true).empty();
      for (const Part& part : run.answers().parts)
        has_text_ |= extras == CsvExtras::text && has_table_text(*part.recording);
    }
    for (const Benchmark& benchmark : scores.benchmarks) {
      has_facts_ |= !benchmark.metric.name.empty();
      directions_differ_ |=
          benchmark.metric.lower_is_better != scores.benchmarks.front().metric.lower_is_better;
    }
    const Ledger ledger(scores);
    for (Index question = 0; question < scores.questions.size(); ++question) {
      const std::string cluster = text_cell(scores.clusters.name_of(question));
      const Metric& own = directions_differ_ ? benchmark_of(question)->metric : metric;
      const std::string direction =
          scores.why_undirected ? "" : formatted("{}", !own.lower_is_better);
      traits_.push_back(formatted("{},{},{}",
                                  scores.clusters.declared ? cluster + "," : "," + cluster,
                                  tags_cell(ledger.tags(question)), direction));
    }
  }

  [[nodiscard]] std::string text() const {
    std::string out =
        "model,question_id,score,sample,cluster_id,inferred_cluster,tag,higher_is_better,"
        "question_hash,scorer,scorer_config,answer_status,run_incomplete,noisefloor_csv";
    out += (scale_.empty() ? "" : ",score_range") + added_.header;
    if (has_lacks_) out += ",run_lacks";
    if (has_facts_) out += ",run_facts";
    if (has_text_) out += ",question_text,answer_text,target_text";
    out += keeps_origins_ ? ",origin_file,origin_line\n" : "\n";
    for (const Run& run : scores_.runs) add_rows(run, out);
    return out;
  }

 private:
  /// An unfinished run has a column already. Other lacks do not keep a run from being read.
  static std::string lack_of(const Run& run) {
    const Note* why = run.account.complete ? run.account.why_cut() : nullptr;
    return why == nullptr ? "" : text_cell(why->message);
  }

  [[nodiscard]] const Benchmark* benchmark_of(Index question) const {
    return scores_.benchmarks.empty() ? nullptr
                                      : &scores_.benchmarks[added_.benchmark_of[question]];
  }

  static std::string_view status_cell(const Run& run, Index question, Status status,
                                      bool is_blank) {
    if (is_blank && std::ranges::binary_search(run.answers().blank, question)) return "";
    return status == Status::scored ? "" : name_of(status);
  }

  void add_rows(const Run& run, std::string& out) const {
    const Answers given = with_blanks(scores_, run);
    const std::string name = text_cell(run.name);
    const std::string incomplete = text_cell(incomplete_reason(run));
    const std::string lacks = has_lacks_ ? "," + lack_of(run) : "";
    const int version = has_facts_ || directions_differ_ ? newest_csv_version : csv_version;
    std::map<const Benchmark*, std::string> facts;
    const auto facts_cell = [&](const Benchmark* benchmark) {
      const auto cell = [&](bool with_notes) {
        return "," + text_cell(export_facts_json(scores_, run, benchmark, with_notes));
      };
      const auto [known, is_new] = facts.try_emplace(benchmark);
      if (is_new) known->second = cell(false);
      return is_new && facts.size() == 1 ? cell(true) : known->second;
    };
    for (const auto [question, at] : in_order_of_rows(given)) {
      const Answer& answer = given.all[at];
      const RowDetail detail = given.detail_of(answer);
      const bool is_blank = std::isnan(given.scores[at]);
      const Names& labels = given.recording_of(answer).labels;
      out += formatted(
                 "{},{},{},{},{},{},{},{},{},{},{}", name, text_cell(scores_.questions[question]),
                 is_blank ? "" : formatted("{}", given.scores[at]), at - given.starts[question] + 1,
                 traits_[question], text_cell(labels[detail.content]),
                 text_cell(labels[detail.scorer]), text_cell(labels[detail.settings]),
                 status_cell(run, question, answer.status, is_blank), incomplete, version) +
             scale_ + added_.cells(question, given, answer) + lacks;
      if (has_facts_) out += facts_cell(benchmark_of(question));
      if (has_text_) out += text_cells(given, answer);
      if (keeps_origins_)
        out += formatted(",{},{}", text_cell(given.file_of(answer)), given.line_of(answer));
      out += '\n';
    }
  }

  const Scores& scores_;
  AddedColumns added_;
  bool keeps_origins_;
  std::string scale_;
  std::vector<std::string> traits_;  ///< each question's clusters, tags and direction
  bool has_lacks_ = false;
  bool has_facts_ = false;
  bool has_text_ = false;
  bool directions_differ_ = false;
};

}  // namespace

std::string text_cell(std::string_view text) {
  std::string cell = guarded(text);
  // Semicolons and tabs too, as some spreadsheets would split on them.
  return cell.find_first_of(",;\t\"\r\n") == std::string::npos
             ? cell
             : '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string tags_cell(std::vector<std::string> tags) {
  if (tags.size() == 1 && !tags.front().starts_with('[')) return text_cell(tags.front());
  for (std::string& tag : tags) tag = json_string(tag);
  return tags.empty() ? "" : text_cell("[" + join(tags, ",") + "]");
}

std::string scores_csv(const Scores& scores, CsvExtras extras) {
  return ScoresWriter(scores, extras).text();
}

std::string ledger_csv(const Ledger& ledger, std::span<const Index> questions) {
  const Scores& scores = ledger.scores();
  const bool is_pair = scores.runs.size() == 2;
  std::string out =
      is_pair ? "question_id,cluster,tags,a,a_answers,a_source,b,b_answers,b_source,difference\n"
              : "question_id,cluster,tags,score,answers,source\n";
  const auto number = [](std::optional<double> value) { return value ? exact(*value) : ""; };
  for (const Index question : questions) {
    out +=
        formatted("{},{},{}", text_cell(scores.questions[question]),
                  text_cell(scores.clusters.name_of(question)), tags_cell(ledger.tags(question)));
    for (std::size_t index = 0; index < scores.runs.size(); ++index) {
      const Answers& given = scores.runs[index].answers();
      std::vector<std::string> answers;
      std::vector<std::string> sources;
      for (const Answer& answer : given.to(question)) {
        answers.push_back(exact(given.score_of(answer)));
        if (given.line_of(answer) > 0 || answer.row != none) {
          sources.push_back(formatted("{}:{}", given.file_of(answer), given.line_of(answer)));
        }
      }
      out += formatted(",{},{},{}", number(ledger.mean(index, question)),
                       text_cell(join(answers, " ")), text_cell(join(sources, " ")));
    }
    out += is_pair ? "," + number(ledger.difference(question)) + "\n" : "\n";
  }
  return out;
}

}  // namespace noisefloor
