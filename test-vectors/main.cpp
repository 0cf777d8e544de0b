// `vectors write FOLDER` saves each request with this build's result, one to a line.
// `vectors check FOLDER` fails if the saved ones are stale.
#include <cmath>
#include <fstream>
#include <iostream>

#include "base/text.hpp"
#include "cases.hpp"

namespace {

using noisefloor::formatted;
using noisefloor::testing::Json;

/// Targets agree to 1e-12 relative plus 1e-14 absolute; p-values, which can be tiny, relatively.
bool agrees(const Json& saved, const Json& fresh, const std::string& path) {
  if (!saved.is_number() || !fresh.is_number()) return saved == fresh;
  const bool is_p_value = path.substr(path.rfind('/')).starts_with("/p_");
  const double expected = saved;
  return std::abs(fresh.get<double>() - expected) <=
         (1e-12 * std::abs(expected)) + (is_p_value ? 0 : 1e-14);
}

std::string first_difference(const Json& saved, const Json& fresh) {
  for (const Json& change : Json::diff(saved, fresh)) {
    const Json::json_pointer path(change["path"]);
    if (change["op"] != "replace" || !agrees(saved[path], fresh[path], path.to_string()))
      return change.dump();
  }
  return "";
}

/// The number of vectors that are stale.
int process(const std::string& path, const std::vector<Json>& requests, bool write) {
  std::fstream stream(path, write ? std::ios::out : std::ios::in);
  int stale = 0;
  std::string line;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Json vector{{"request", requests[i]}, {"result", noisefloor::testing::ask(requests[i])}};
    std::string fault =
        vector["result"].value("/error/code"_json_pointer, "") == "internal" ? "a fault" : "";
    if (write) {
      stream << vector << '\n';
    } else if (fault.empty()) {
      fault = std::getline(stream, line) ? first_difference(Json::parse(line), vector) : "missing";
    }
    if (!fault.empty() && ++stale <= 5) std::cerr << formatted("{}:{}: {}\n", path, i + 1, fault);
  }
  return stale + (!write && std::getline(stream, line) ? 1 : 0);
}

}  // namespace

int main(int count, char** given) try {
  const std::vector<std::string> arguments(given, std::next(given, count));
  if (arguments.size() != 3 || (arguments[1] != "write" && arguments[1] != "check")) {
    std::cerr << "usage: vectors write|check FOLDER\n";
    return 2;
  }
  int stale = 0;
  for (const auto& [name, requests] : noisefloor::testing::vector_requests()) {
    stale +=
        process(formatted("{}/{}.jsonl", arguments[2], name), requests, arguments[1] == "write");
  }
  if (stale > 0)
    std::cerr << stale << " are stale. If the change is meant, run `npm run vectors`.\n";
  return stale > 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
