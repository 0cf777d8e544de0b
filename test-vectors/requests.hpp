// Requests put together in C++, for the vectors and for the core's tests.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "stats/rates/mcnemar.hpp"

namespace noisefloor::testing {

using Json = nlohmann::json;

Json source(const std::string& name, const std::string& text);

/// A run from one file's text.
Json file(const std::string& name, const std::string& text);

/// A run from a folder of sources.
Json folder(const std::vector<Json>& sources);

/// A run from a file or folder under tests/fixtures. A folder whose name ends in ".eval" stands
/// for a zip archive of its files.
Json fixture(const std::string& path);

/// The paths, for `fixture`, of the runs in each harness's folder of fixtures.
std::map<std::string, std::vector<std::string>> fixture_runs();

/// The text of a file under tests/fixtures.
std::string fixture_text(const std::string& path);

Json request(const std::string& op, const std::vector<Json>& runs, const Json& options = nullptr);

/// From a fresh engine.
Json ask(const Json& request);

/// A wide table of runs A and B that disagree as the table says.
Json paired(PairedTable table);

/// A long table of one run, from each question's answers written as digits: "110" is two passes and
/// a failure.
Json repeats(const std::string& name, const std::vector<std::string>& answers);

/// A long table of one run, with one score for each question.
Json graded(const std::string& name, const std::vector<double>& scores);

/// Synthetic ids in SWE-bench's shape, one to a line: `count` from a repository, from `first` on.
std::string swe_ids(const std::string& repository, int first, int count);

}  // namespace noisefloor::testing
