// The ledger's rows, and the words behind one of them.

#include "api/operations.hpp"
#include "report/csv.hpp"
#include "scores/csv_cell.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_offered = 500;
constexpr std::size_t most_evidence_bytes = 20'000;

std::string score_text(const Metric& metric, std::span<const Answer> answers, double mean) {
  if (metric.lower_is_better || metric.kind != MetricKind::pass_fail) return rounded(mean);
  if (answers.size() == 1) return mean == 1 ? "pass" : "fail";
  return formatted("{} of {}", whole(mean * static_cast<double>(answers.size())),
                   whole(answers.size()));
}

Json row_json(const Ledger& ledger, Index question) {
  const Scores& scores = ledger.scores();
  const auto difference = ledger.difference(question);
  Json row{{"id", scores.questions[question]},
           {"cluster", text_or_null(scores.clusters.name_of(question))},
           {"tags", ledger.tags(question)},
           {"difference", difference},
           {"change", nullptr},
           {"runs", Json::array()}};
  if (const double gap = difference.value_or(0); gap != 0) {
    row["change"] = scores.metric.is_gain(gap) ? "fix" : "regression";
  }
  for (std::size_t index = 0; index < scores.runs.size(); ++index) {
    const Answers& run = scores.runs[index].answers();
    const auto mean = ledger.mean(index, question);
    Json answers = Json::array();
    for (const Answer& answer : run.to(question)) {
      answers.push_back({{"score", run.score_of(answer)},
                         {"status", name_of(answer.status)},
                         {"file", run.file_of(answer)},
                         {"line", run.line_of(answer) == 0 ? Json() : Json(run.line_of(answer))}});
    }
    row["runs"].push_back({{"mean", mean},
                           {"text", run.has(question) ? score_text(scores.metric, run.to(question),
                                                                   run.moments(question).mean)
                                                      : "not run"},
                           {"answers", std::move(answers)}});
  }
  return row;
}

/// What there is to filter by.
Json filters_json(const Ledger& ledger, const std::vector<std::string>& filter_names) {
  const Scores& scores = ledger.scores();
  Json json{{"counts", Json::object()}, {"clusters", Json::array()}, {"tags", Json::array()}};
  for (std::size_t i = 0; i < filter_names.size(); ++i) {
    json["counts"][filter_names[i]] = ledger.count(static_cast<LedgerFilter>(i));
  }
  if (scores.clusters.names.size() <= most_offered) json["clusters"] = scores.clusters.names.all();
  if (scores.tags.size() <= most_offered) json["tags"] = mapped(scores.tags, &Tag::name);
  return json;
}

}  // namespace

const Scores& scores_followed_up(Workspace& workspace, Request& request) {
  request.pass_over_analysis();
  const Selection selection = request.subject() == "summarize" ? Selection::one : Selection::pair;
  return workspace.load(request, selection).scores;
}

Json answer_ledger(Workspace& workspace, Request& request) {
  const Scores& scores = scores_followed_up(workspace, request);
  const LedgerQuery query{*request.choice<LedgerFilter>("show"),
                          request.text("in_cluster"),
                          request.text("with_tag"),
                          request.text("search"),
                          *request.choice<LedgerSort>("sort"),
                          request.flag("descending")};
  const auto offset = request.count("offset");
  const auto limit = request.count("limit");
  const bool as_csv = request.flag("as_csv");
  const bool with_texts = request.flag("with_texts");
  request.finish();

  Ledger& ledger = workspace.ledger();
  std::span<const Index> questions = ledger.select(query);
  Json result{{"format", "noisefloor-ledger"},
              {"version", 1},
              {"runs", mapped(scores.runs, &Run::name)},
              {"matching", questions.size()}};

  const auto at_most = [&](std::int64_t count) {
    return static_cast<std::size_t>(std::min<std::int64_t>(count, std::ssize(questions)));
  };
  questions = questions.subspan(at_most(*offset));
  questions = questions.first(at_most(limit.value_or(none)));
  result["filters"] = filters_json(ledger, request.values_of("show"));
  if (as_csv) {
    result["csv"] = ledger_csv(ledger, questions);
  } else {
    result["rows"] = mapped(questions, [&](Index question) {
      Json row = row_json(ledger, question);
      if (with_texts) row["evidence"] = evidence_json(scores, question);
      return row;
    });
  }
  result["notes"] = Json::array();
  return result;
}

Json evidence_json(const Scores& scores, Index question) {
  Json json{{"question", nullptr}, {"target", nullptr}, {"answers", Json::array()}};
  const auto cut = [](const std::string& text) {
    return text_or_null(shortened(text, most_evidence_bytes));
  };
  for (const Run& owner : scores.runs) {
    const Answers& run = owner.answers();
    Json answers = Json::array();
    for (const Answer& answer : run.to(question)) {
      const auto& fetch = run.recording_of(answer).evidence;
      const Evidence evidence =
          fetch && answer.row != none ? fetch(run.detail_of(answer).place) : Evidence{};
      if (json["question"].is_null()) json["question"] = cut(evidence.question);
      if (json["target"].is_null()) json["target"] = cut(evidence.target);
      answers.push_back(cut(evidence.answer));
    }
    json["answers"].push_back(std::move(answers));
  }
  return json;
}

Json answer_evidence(Workspace& workspace, Request& request) {
  const Scores& scores = scores_followed_up(workspace, request);
  const std::string id = request.text("question");
  request.finish();
  const Index question = scores.questions.find(id);
  if (question == none) refuse_option("question", formatted("There is no question {}.", quote(id)));
  Json result = evidence_json(scores, question);
  result["notes"] = Json::array();
  return result;
}

}  // namespace noisefloor
