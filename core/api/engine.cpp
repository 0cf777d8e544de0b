#include "api/engine.hpp"

#include <array>
#include <new>

#include "api/operations.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "report/terminal.hpp"

namespace noisefloor {
namespace {

struct Operation {
  std::string_view name;
  Json (*run)(Workspace& workspace, Request& request);
};

constexpr std::array operations{
    Operation{"power", answer_power},         Operation{"summarize", answer_summarize},
    Operation{"compare", answer_compare},     Operation{"leaderboard", answer_leaderboard},
    Operation{"stability", answer_stability}, Operation{"runs", answer_runs},
    Operation{"ledger", answer_ledger},       Operation{"evidence", answer_evidence},
    Operation{"import", answer_import},       Operation{"report", answer_report},
    Operation{"pilot", answer_pilot},         Operation{"check", answer_check},
    Operation{"gate", answer_gate},           Operation{"history", answer_history},
};

Json dispatch(Workspace& workspace, Request& request) {
  for (const Operation& operation : operations) {
    if (operation.name == request.operation()) return operation.run(workspace, request);
  }
  refuse({"bad_request", formatted("There is no operation {}.", quote(request.operation()))});
}

Json error_json(const Problem& problem) {
  Json error{{"code", problem.code},
             {"message", problem.message},
             {"file", text_or_null(problem.file)},
             {"line", problem.line == 0 ? Json() : Json(problem.line)},
             {"field", text_or_null(problem.field)},
             {"choices", problem.choices},
             {"preview", nullptr},
             {"text", terminal_text(problem)}};
  if (!problem.preview.columns.empty()) {
    error["preview"] = {{"columns", problem.preview.columns}, {"rows", problem.preview.rows}};
  }
  return {{"error", error}, {"notes", Json::array()}};
}

Json try_request(Workspace& workspace, const std::string& text) {
  try {
    Request request(parse_json(text, "The request"));
    return dispatch(workspace, request);
  } catch (const InputError& error) {
    return error_json(error.problem());
  } catch (const std::bad_alloc&) {
    workspace.drop_caches();
    return error_json({"out_of_memory", "There is not enough memory for this input."});
  } catch (const std::exception& error) {
    return error_json({"internal", formatted("This is a fault in Noisefloor: {}", error.what())});
  }
}

}  // namespace

Engine::Engine() : workspace_(std::make_unique<Workspace>()) {}
Engine::~Engine() = default;

void Engine::open(int id, SourcePtr source) { workspace_->open(id, std::move(source)); }
void Engine::forget(int id) { workspace_->forget(id); }

std::string Engine::answer(const std::string& request) {
  const Json result = try_request(*workspace_, request);
  workspace_->end_request();
  return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace noisefloor
