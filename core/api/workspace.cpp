#include "api/workspace.hpp"

#include <utility>

#include "estimate/mean.hpp"
#include "read/assemble/gather.hpp"

namespace noisefloor {
namespace {

ReadOptions read_options(Request& request) {
  ReadOptions options;
  options.columns = columns_option(request);
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    if (option.field.fold == measures_fold && !request.text(name).empty())
      options.facets[name] = request.text(name);
  }
  options.benchmark = request.text("benchmark");
  if (const auto total = request.count("total")) {
    if (*total < 1 || std::cmp_greater(*total, limits::questions)) {
      refuse_option("total",
                    formatted("The total must be from 1 to {}.", whole(limits::questions)));
    }
    options.total = static_cast<std::size_t>(*total);
  }
  options.missing_fails = request.chosen("missing") == "fail";
  options.timeouts_fail = request.chosen("timeouts") == "fail";
  if (const std::string better = request.chosen("score_direction"); !better.empty())
    options.lower_is_better = better == "lower";
  if (const std::string text = request.text("score_range");
      !text.empty() && !(options.range = parse_range(text)))
    refuse_option("score_range",
                  formatted("{} is not a range. Write LOW:HIGH, such as 1:10.", quote(text)));
  options.allow_incomplete = request.flag("allow_incomplete");
  options.ignore_conflicts = request.flag("ignore_conflicts");
  return options;
}

}  // namespace

Columns columns_option(Request& request) {
  Columns columns;
  for (const auto& [name, column] : column_options) columns.*column = request.text(name);
  columns.unscored = request.text("unscored");
  columns.only = request.text("only");
  columns.sheet = request.text("sheet");
  columns.percentages = request.flag("percentages");
  return columns;
}

const Estimand& Workspace::load(Request& request, Selection selection) {
  ReadOptions options = read_options(request);
  options.tasks = sources.source(request.option("tasks"));
  const bool is_pooled = request.flag("pooled");
  std::vector<Pick> picks;
  if (selection == Selection::one) picks.push_back({request.text("model"), request.text("name")});
  for (const std::string side : {"_a", "_b"}) {
    if (selection != Selection::pair) break;
    picks.push_back({request.text("model" + side), request.text("name" + side),
                     sources.source(request.option("tasks" + side))});
  }
  Json key =
      Json::array({std::to_underlying(selection), request.runs(), request.reading_options()});
  if (loaded && key == loaded->key) return *loaded->estimand;

  loaded.reset();
  const auto runs =
      pick_runs(sources.recordings, sources.inputs(request), options, picks, is_pooled);
  auto fresh =
      std::make_unique<Loaded>(std::move(key), assemble(sources.recordings, runs, options));
  fresh->estimand = std::make_unique<Mean>(fresh->scores);
  loaded = std::move(fresh);
  return *loaded->estimand;
}

Ledger& Workspace::ledger() const {
  return loaded->ledger ? *loaded->ledger : loaded->ledger.emplace(loaded->scores);
}

}  // namespace noisefloor
