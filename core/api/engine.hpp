// The only door into the core: a JSON request in, a JSON result out. docs/api.md describes both.
#pragma once

#include <memory>
#include <string>

#include "read/source.hpp"

namespace noisefloor {

struct Workspace;

/// Holds open sources, and caches what it has read of them. A result depends only on the request
/// and the sources' bytes.
class Engine {
 public:
  Engine();
  ~Engine();

  /// Makes a source available to requests as {"id": id}. Nothing is read yet.
  void open(int id, SourcePtr source);
  void forget(int id);

  /// Never throws: bad input, and any fault of ours, come back as {"error": …}.
  std::string answer(const std::string& request);

 private:
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace noisefloor
