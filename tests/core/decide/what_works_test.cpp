// Walks every kind of score by every rule by every scope and option. Each cell gives a verdict, or
// is refused in words that name both things.
#include "scores/what_works.hpp"

#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

struct Ingredient {
  std::optional<Feature> feature;
  Json options = Json::object();
  const char* op = "gate";
};

constexpr int walked_questions = 48;

bool has_label_design(std::optional<Feature> kind) {
  return kind == Feature::labels_by_judge || kind == Feature::labels_by_label;
}

/// Two runs with clusters, benchmarks, costs and perhaps whole repeats, as an export has them.
Json walked_table(std::optional<Feature> kind, int repeats) {
  if (has_label_design(kind)) kind = Feature::labels;
  if (kind == Feature::totals) return file("t.csv", "model,score,n\na,0.5,48\nb,0.75,48\n");
  if (kind == Feature::published_scores)
    return file("t.csv", "model,score,se\na,0.5,0.02\nb,0.75,0.02\n");
  if (kind == Feature::ratings)
    return table_of_rows("t.csv", "model_a,model_b,winner,cluster", 120, [](int at) {
      return formatted("m{},m{},model_{},c{}", at % 3, (at + 1) % 3, at % 7 < 4 ? 'a' : 'b',
                       at / 4);
    });
  const std::map<Feature, std::string> columns{{Feature::win_rate, ",formula"},
                                               {Feature::head_to_head, ",formula,scorer_config"},
                                               {Feature::labels, ",label"},
                                               {Feature::class_score, ",target,prediction"},
                                               {Feature::ratio, ",formula,answer_weight"}};
  const std::string header =
      "model,question_id,score,sample,whole_repeat,inferred_cluster,benchmark,cost,noisefloor_csv";
  return table_of_rows(
      "t.csv", header + (kind && columns.contains(*kind) ? columns.at(*kind) : ""),
      2 * repeats * walked_questions, [=](int at) {
        const int run = at % 2;
        const int repeat = at / 2 % repeats;
        const int id = at / 2 / repeats;
        const bool is_won = ((id * 5) + (repeat * id)) % 7 < 4;
        const int score =
            static_cast<int>(kind == Feature::head_to_head ? is_won == (run == 1)
                                                           : is_won || (run == 1 && id % 3 == 0));
        std::string more;
        if (kind == Feature::win_rate) more = ",wins";
        if (kind == Feature::head_to_head) more = ",wins,games:between a and b";
        if (kind == Feature::labels)
          more = formatted(",{}", id % 2 == 0 ? std::to_string(score) : "");
        if (kind == Feature::class_score)
          more = formatted(",c{},c{}", id % 2, (id + 1 - score) % 2);
        if (kind == Feature::ratio) more = formatted(",ratio,{}", 10 + id);
        return formatted("{},q{},{},{},{},g{},b{},{},1{}", run == 0 ? 'a' : 'b', id,
                         kind == Feature::quantile ? score + ((id + repeat) % 9) : score,
                         repeat + 1, repeats > 1 ? std::to_string(repeat + 1) : "", id / 2, id / 24,
                         1 + (id % 3), more);
      });
}

std::vector<Ingredient> walked_kinds() {
  using enum Feature;
  return {{},
          {totals},
          {published_scores},
          {ratings},
          {win_rate},
          {head_to_head},
          {labels},
          {labels_by_judge, {{"labelled", "by-judge"}}},
          {labels_by_label, {{"labelled", "by-label"}}},
          {class_score, {{"metric", "macro_f1"}}},
          {ratio},
          {weights, {{"weights", "equal"}}},
          {lower_is_better, {{"score_direction", "lower"}}},
          {quantile, {{"statistic", "median"}, {"score_range", "0:10"}}},
          {over_tries, {{"statistic", "pass@2"}}},
          {unpaired, {{"unpaired", true}}}};
}

std::vector<Ingredient> walked_rules() {
  using enum Feature;
  return {{{}, Json::object(), "compare"},
          {{}, {{"draws", 0}}, "leaderboard"},
          {minimum, {{"model", "b"}, {"min_rate", 0.5}, {"max_width", 0.5}}},
          {minimum_until_decided, {{"model", "b"}, {"min_rate", 0.5}, {"until_decided", true}}},
          {margin, {{"margin", 0.2}}},
          {no_regressions, {{"no_regressions", true}}},
          {share_kept, {{"keep", 0.6}}},
          {bound, {{"model", "b"}, {"min", 0.3}}},
          {each_question, {{"model", "b"}, {"each", 0.5}}},
          {alarm, {{"alarm", true}}},
          {early_stopping, {{"margin", 0.2}, {"until_decided", true}}}};
}

std::vector<Ingredient> walked_additions(const char* op) {
  using enum Feature;
  std::vector<Ingredient> all{{},
                              {clusters, {{"scope", "clusters"}}},
                              {reruns, {{"scope", "reruns"}}},
                              {seeds, {{"scope", "seeds"}}},
                              {missing_fail, {{"missing", "fail"}}},
                              {average_only, {{"average_only", true}}}};
  if (std::string(op) == "leaderboard") all.push_back({common, {{"common", true}}});
  const std::string earlier_run = lines_for("benchmark,id,score", walked_questions, [](int id) {
    return formatted("b{},q{},{}", id / 24, id, id % 2);
  });
  if (std::string(op) == "compare")
    all.insert(all.end(),
               {{scan, {{"scan", true}}}, {earlier, {{"earlier", source("e.csv", earlier_run)}}}});
  if (std::string(op) == "gate")
    all.insert(all.end(), {{cost_limit, {{"max_cost", 5}}},
                           {history, {{"history", source("h.json", "")}}},
                           {order, {{"order", "rows"}}},
                           {every_benchmark, {{"every_benchmark", true}}}});
  return all;
}

/// Whether a refusal names two of the features.
bool names_both(const Json& error, const Features& features) {
  const std::string message = lowercase(error.at("message").get<std::string>());
  return std::ranges::count_if(features, [&](Feature it) {
           return message.contains(lowercase(feature_names()[std::to_underlying(it)].words));
         }) >= 2;
}

void check_cell(const Ingredient& kind, const Ingredient& rule, const Ingredient& addition) {
  using enum Feature;
  Features features;
  for (const Ingredient* it : {&kind, &rule, &addition}) {
    if (it->feature) features.push_back(*it->feature);
  }
  if (kind.feature == published_scores) features.push_back(totals);
  if (has_label_design(kind.feature)) features.push_back(labels);
  // One side of a game is a plain win rate.
  if (kind.feature == head_to_head && rule.options.contains("model")) features.front() = win_rate;
  if (std::ranges::contains(features, head_to_head)) features.push_back(win_rate);
  const bool is_repeated = addition.feature == reruns || addition.feature == seeds;
  const Json options =
      with(with(with(kind.options, rule.options), addition.options), {{"brief", true}});
  const Json result = ask(request(
      rule.op, {walked_table(kind.feature, is_repeated || kind.feature == over_tries ? 2 : 1)},
      options));
  const Json error = result.value("error", Json());
  CAPTURE(rule.op, options,
          kind.feature ? feature_names()[std::to_underlying(*kind.feature)].id : "mean", error);
  if (conflict_among(features)) {
    REQUIRE(error.is_object());
    CHECK(names_both(error, features));
  } else if (std::ranges::contains(features, totals) && error.is_object()) {
    // These totals have no repeats or costs.
    CHECK((is_repeated || addition.feature == cost_limit));
  } else {
    REQUIRE(error.is_null());
    CHECK(result.contains("decision"));
    // An alarm is always about reruns, and `seeds` only adds their spread to it.
    if (options.contains("scope") && rule.feature != alarm)
      CHECK(result.at("scope") == options.at("scope"));
    if (addition.feature == cost_limit) CHECK(result.at("cost").at("verdict") == "pass");
  }
}

}  // namespace

TEST_CASE(
    "every cell of the table of what works gives a verdict, or a refusal that names both things") {
  for (const Ingredient& kind : walked_kinds()) {
    for (const Ingredient& rule : walked_rules()) {
      // Only a board rates battles.
      if (kind.feature == Feature::ratings && std::string(rule.op) != "leaderboard") continue;
      for (const Ingredient& addition : walked_additions(rule.op)) check_cell(kind, rule, addition);
    }
  }
}

TEST_CASE("a column that totals or games have no use for is refused") {
  for (const Json& table : {walked_table(Feature::totals, 1), walked_table(Feature::ratings, 1)}) {
    for (const char* option :
         {"cluster_col", "sample_col", "seed_col", "tag_col", "model_col", "cost_col"}) {
      CAPTURE(option);
      CHECK(refusal("leaderboard", {table}, {{option, "nope"}}).contains("code"));
    }
  }
}

}  // namespace noisefloor::testing
