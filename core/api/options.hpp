// What is declared of an option. The build makes the command line's flags, the library's types and
// the page's plain fields and links from `describe`, which lists these declarations.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace noisefloor {

/// Sets of operations and commands, with a bit for each of the `names`.
namespace operations {

constexpr std::array names{"power",  "summarize", "compare", "leaderboard", "gate",
                           "import", "open",      "ledger",  "evidence",    "history",
                           "check",  "arrange",   "suite",   "read",        "agreement"};

constexpr unsigned named(std::string_view name) {
  unsigned place = 0;
  while (name != names.at(place)) ++place;
  return 1U << place;
}

constexpr unsigned power = named("power");
constexpr unsigned summarize = named("summarize");
constexpr unsigned compare = named("compare");
constexpr unsigned leaderboard = named("leaderboard");
constexpr unsigned suite = named("suite");
constexpr unsigned gate = named("gate");
constexpr unsigned import = named("import");
constexpr unsigned read = named("read");
constexpr unsigned agreement = named("agreement");
constexpr unsigned ledger = named("ledger");
/// Not an operation: it marks the options that change how runs are read.
constexpr unsigned reads = 1U << names.size();

}  // namespace operations

enum class OptionType : std::uint8_t {
  flag,
  count,
  number,
  fraction,  ///< a form shows it in percent
  gap,       ///< between scores; a form shows it in points if they are rates
  text,
  choice,
  range,  ///< LOW:HIGH
  file,   ///< that is read: a path for a flag, its text for a keyword, a source in a request
  data,   ///< that the command line or the core gives a shape of its own
};

enum class Offered : std::uint8_t { everywhere, as_flag, as_keyword, in_requests };

struct Option {
  struct Alternative {
    std::string_view value;  ///< empty for what leaving the option out means
    std::string_view label;
  };

  struct Values {
    std::string_view unit{};      ///< what the help calls a value, if not by its type
    std::string_view fallback{};  ///< the default
    std::initializer_list<Alternative> choices{};
    bool are_several = false;  ///< it may be given again, or as a list
  };

  /// An option with a label has a field in the page.
  struct Field {
    std::string_view fold{};  ///< the title that it is folded under; with none, a tab places it
    std::string_view label{};
    std::string_view hint{};
    std::string_view placeholder{};
    /// Whose forms show it. By default all that take it, but the plan's only if no other does.
    unsigned forms = 0;
  };

  std::string_view name;
  OptionType type;
  unsigned operations;
  std::string_view help;
  Values values{};
  Field field{};
  Offered offered = Offered::everywhere;
};

std::span<const Option> all_options();

/// The commands whose short help shows the option, as most people need it there.
unsigned commands_that_feature(std::string_view option);

/// The options that each input may have its own values of are in this fold.
constexpr std::string_view columns_fold = "Columns";

/// The options that choose among a file's measures are in this fold.
constexpr std::string_view measures_fold = "Measures";

}  // namespace noisefloor
