#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/board/stability.hpp"
#include "analysis/ledger.hpp"
#include "analysis/plan/plan_check.hpp"
#include "api/request.hpp"
#include "read/assemble/gather.hpp"

namespace noisefloor {

/// Which of the runs in a request's inputs an operation wants.
enum class Selection : std::uint8_t { one, pair, all };

/// Turns a request's sources and reading options into scores, and keeps the latest.
class Workspace {
 public:
  void open(int id, SourcePtr source);
  void forget(int id);
  void drop_caches();
  /// Lets go of the text that came with the request.
  void end_request();

  const Scores& scores(Request& request, Selection selection);

  [[nodiscard]] const Scores& latest_scores() const { return scores_.value(); }

  /// Of the scores last returned.
  Ledger& ledger();
  const Board& board(const BoardOptions& options);

  /// Of the board last returned.
  const Stability& stability(const StabilityOptions& options, std::uint32_t draws);

  /// Refuses a plan that cannot be checked.
  PlanCheck& plan_check(const PlanInputs& inputs, const CheckOptions& options);

  /// The runs in the request's inputs, before any is chosen.
  std::vector<FoundRun> runs(Request& request);

  /// {"id": …} or {"name": …, "text": …}; null gives null.
  SourcePtr source(const Json& json, const MemorySource::Related& neighbours = {});

 private:
  void drop_scores();
  Bundle bundle(const Json& json);
  std::vector<Input> inputs(const Request& request);

  RecordingCache recordings_;
  std::map<int, SourcePtr> sources_;
  std::vector<SourcePtr> passing_;
  Json scores_key_;
  std::optional<Scores> scores_;
  std::optional<Ledger> ledger_;
  std::optional<Board> board_;
  std::optional<Stability> stability_;
  std::optional<PlanCheck> plan_check_;
};

}  // namespace noisefloor
