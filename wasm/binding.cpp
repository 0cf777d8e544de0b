// The core's three calls, and its sources as the host supplies them (`BoundSource` in core.ts).
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <memory>
#include <utility>

#include "api/engine.hpp"
#include "base/note.hpp"

namespace noisefloor {
namespace {

using emscripten::val;

class HostSource : public Source {
 public:
  explicit HostSource(val host)
      : Source(host["name"].as<std::string>(),
               static_cast<std::uint64_t>(host["size"].as<double>())),
        host_(std::move(host)) {}

  void read(std::uint64_t offset, std::span<char> buffer) const override {
    call("read", static_cast<double>(offset),
         val(emscripten::typed_memory_view(buffer.size(), buffer.data())));
  }

  [[nodiscard]] SourcePtr neighbour(const std::string& file_name) const override {
    return source_or_null(call("neighbour", file_name));
  }

  [[nodiscard]] std::vector<std::string> members() const override {
    return emscripten::vecFromJSArray<std::string>(call("members"));
  }

  [[nodiscard]] SourcePtr member(const std::string& member_name) const override {
    return source_or_null(call("member", member_name));
  }

  [[nodiscard]] SourcePtr opened(const std::string& container) const override {
    return source_or_null(call("opened", container));
  }

 private:
  static SourcePtr source_or_null(val host) {
    return host.isNull() ? nullptr : std::make_shared<HostSource>(std::move(host));
  }

  /// The host returns its failures, as a JavaScript exception would skip our destructors.
  template <typename... Arguments>
  val call(const char* method, const Arguments&... arguments) const {
    const val outcome = host_.call<val>(method, arguments...);
    if (outcome["code"].isUndefined()) return outcome["value"];
    refuse({.code = Code::find(outcome["code"].as<std::string>()).value(),
            .message = outcome["message"].as<std::string>(),
            .file = name()});
  }

  val host_;
};

Engine& engine() {
  static Engine instance;
  return instance;
}

void open(int id, val host) { engine().open(id, std::make_shared<HostSource>(std::move(host))); }
void forget(int id) { engine().forget(id); }

/// The result's bytes, which last until the next request. Embind would decode them one by one.
val answer(const std::string& request) {
  static std::string result;
  result = engine().answer(request);
  return val(emscripten::typed_memory_view(result.size(), result.data()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(noisefloor) {
  emscripten::function("open", &open);
  emscripten::function("forget", &forget);
  emscripten::function("answer", &answer);
}

}  // namespace noisefloor
