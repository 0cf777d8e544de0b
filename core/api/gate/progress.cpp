#include "api/gate/progress.hpp"

#include <memory>
#include <utility>

#include "api/json.hpp"
#include "read/text/list_text.hpp"

namespace noisefloor {
namespace {

/// Whether it is only the start of a line that a gate wrote. Other text is never dropped.
bool is_cut_short(std::string_view line) {
  constexpr std::string_view opening = R"({"question_id":)";
  // A file that grew before its bytes were written ends in zeros.
  const std::string_view written = line.substr(0, line.find_last_not_of('\0') + 1);
  const bool is_ours = written.starts_with(opening) || opening.starts_with(written);
  return is_ours && !line.empty() && (written.size() < line.size() || !Json::accept(line));
}

}  // namespace

ProgressFile::ProgressFile(const Scores& scores, std::string file)
    : scores_(&scores), file_(std::move(file)), row_of_(scores.questions.size(), none) {}

void ProgressFile::read(const Source& lines) {
  std::string whole_text(static_cast<std::size_t>(lines.size()), '\0');
  lines.read(0, whole_text);
  std::string_view text = whole_text;
  if (text.starts_with("\ufeff")) text.remove_prefix(3);
  const std::string_view last_line = text.substr(text.rfind('\n') + 1);
  is_cut_ = is_cut_short(last_line);
  if (is_cut_) text.remove_suffix(last_line.size());
  if (text.ends_with('\n')) text.remove_suffix(1);
  if (text.empty()) return;
  for (const std::string_view line : lines_of(text)) {
    if (trim(line).empty()) {
      ++lines_;
    } else {
      add(line);
    }
  }
}

const Row& ProgressFile::add(std::string_view line) {
  const auto require = [&](bool holds, Code code, const std::string& message) {
    if (!holds) refuse({code, message, file_, lines_ + 1});
  };
  Json result = Json::parse(line, nullptr, false);
  require(
      result.is_object() && result["question_id"].is_string() && result["score"].is_number(),
      "bad_score",
      R"(Each line should be like {"question_id": "q1", "score": 1}. Is this the file of a gate's progress?)");
  const std::string id = result["question_id"];
  const double score = result["score"];
  const Index question = scores_->questions.find(id);
  const Range range = scores_->metric.range.value_or(Range{0, 1});
  require(question != none && scores_->runs.front().answers().has(question), "unknown_task",
          formatted("The baseline has no question {}.", quote(id)));
  require(score >= range.low && score <= range.high, "score_out_of_range",
          formatted("The score must be from {} to {}.", exact(range.low), exact(range.high)));
  require(row_of_[question] == none, "duplicate_answer",
          formatted("{} has a result already.", quote(id)));
  row_of_[question] = static_cast<Index>(rows_.size());
  return rows_.emplace_back(Row{question, ++lines_, score});
}

Run ProgressFile::run() const {
  auto recording = std::make_shared<Recording>(file_);
  Measure& measure = recording->runs.emplace_back().measure();
  measure.rows = rows_;
  Answers answers{.parts = {{recording, &measure}}, .starts = {0}};
  for (const Index row : row_of_) {
    if (row != none) {
      answers.all.push_back({row, 0, Status::scored});
      answers.scores.push_back(rows_[row].score);
    }
    answers.starts.push_back(static_cast<Index>(answers.all.size()));
  }
  return {"the candidate",
          {.format = "progress",
           .files = {file_},
           .questions = rows_.size(),
           .answers = rows_.size(),
           .missing = row_of_.size() - rows_.size()},
          std::move(answers)};
}

}  // namespace noisefloor
