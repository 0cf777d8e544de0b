#include "api/engine.hpp"

#include <array>
#include <new>

#include "api/operations.hpp"
#include "api/record.hpp"
#include "api/settings.hpp"

namespace noisefloor {
namespace {

struct Operation {
  std::string_view name;
  Json (*run)(Workspace& workspace, Request& request);
  unsigned options_of;  ///< the operations whose options it takes
};

constexpr unsigned followed_up = operations::summarize | operations::compare;

constexpr std::array<Operation, 21> all_operations{{
    {"power", answer_power, operations::power},
    {"check", answer_check, operations::power | operations::named("check")},
    {"pilot", answer_pilot, operations::compare},
    {"summarize", answer_summarize, operations::summarize},
    {"compare", answer_compare, operations::compare},
    {"suite", answer_suite, operations::suite},
    {"leaderboard", answer_leaderboard, operations::leaderboard},
    {"stability", answer_stability, operations::leaderboard},
    {"gate", answer_gate, operations::gate},
    {"advance", answer_advance, operations::gate},
    {"agreement", answer_agreement, operations::agreement},
    {"history", answer_history, operations::named("history")},
    {"arrange", answer_arrange, operations::named("arrange")},
    {"scale", answer_scale, followed_up},
    {"runs", answer_runs, operations::import},
    {"import", answer_import, operations::import},
    {"read", answer_read, operations::read},
    {"ledger", answer_ledger, followed_up | operations::ledger},
    {"evidence", answer_evidence, followed_up | operations::named("evidence")},
    {"report", answer_report, followed_up | operations::leaderboard | operations::suite},
    {"describe", answer_describe, 0},
}};

Json run_with_settings(const Operation& operation, Workspace& workspace, Request& request) {
  // A follow-up takes what the file says to the analysis that it follows.
  const bool follows = !request.subject().empty() && operation.name != "gate";
  const AppliedSettings settings =
      apply_settings(workspace.sources, request,
                     follows ? operations::named(request.subject()) : operation.options_of);
  try {
    // An operation may rewrite its options as it goes.
    const std::optional<Request> given =
        request.wants_record() ? std::optional(request) : std::nullopt;
    Json result = operation.run(workspace, request);
    if (given) result["record"] = record_of(workspace, *given);
    return result;
  } catch (const InputError& error) {
    refuse(settings.placed(error.problem()));
  }
}

Json dispatch(Workspace& workspace, Request& request) {
  for (const Operation& operation : all_operations) {
    if (operation.name != request.operation()) continue;
    request.allow(operation.options_of);
    return run_with_settings(operation, workspace, request);
  }
  refuse({"bad_request", formatted("There is no operation {}.", quote(request.operation()))});
}

Json error_json(const Problem& problem) { return {{"error", problem}, {"notes", Json::array()}}; }

Json try_request(Workspace& workspace, const std::string& text) {
  try {
    Request request(parse_json(text, "The request"));
    return dispatch(workspace, request);
  } catch (const InputError& error) {
    return error_json(error.problem());
  } catch (const std::bad_alloc&) {
    workspace.loaded.reset();
    workspace.plan_check.reset();
    workspace.sources.recordings = {};
    return error_json({"out_of_memory", "There is not enough memory for this input."});
  } catch (const std::exception& error) {
    return error_json({"internal", formatted("This is a fault in Noisefloor: {}", error.what())});
  }
}

}  // namespace

std::vector<std::string_view> operation_names() { return mapped(all_operations, &Operation::name); }

Engine::Engine() : workspace_(std::make_unique<Workspace>()) {}
Engine::~Engine() = default;

void Engine::open(int id, SourcePtr source) {
  forget(id);
  workspace_->sources.open(id, std::move(source));
}
void Engine::forget(int id) {
  if (workspace_->sources.forget(id)) workspace_->loaded.reset();
}

std::string Engine::answer(const std::string& request) {
  const Json result = try_request(*workspace_, request);
  workspace_->sources.end_request();
  return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace noisefloor
