// The one stage that gives a verdict:
//
//   evidence -> rule -> provisional verdict -> one list of checks -> Decision
//
// A check names something that was assumed, and runs the rule again on a plausible alternative. A
// pass or a winner that does not survive is undecided. Any other verdict stands as it is.
#pragma once

#include <functional>

#include "analysis/infer/inference.hpp"
#include "scores/what_works.hpp"
#include "stats/numeric/outcome.hpp"

namespace noisefloor {

/// A gate's are first, in the order of `Outcome`.
enum class Verdict : std::uint8_t {
  pass,
  fail,
  undecided,
  b_better,
  a_better,
  equivalent,
  leader,
  untested,
  mixed  ///< over several metrics: one run is better on some, and not on all
};

inline Verdict as_verdict(Outcome outcome) { return static_cast<Verdict>(outcome); }

/// What the user has said, so that it is no longer assumed.
struct Said {
  std::optional<Missing> missing{};
  bool errors = false;
  bool retries = false;
  bool scope = false;
  bool attempted_all = false;
  bool baseline = false;
  bool average_only = false;
  bool statistic = false;
  bool is_random_part = false;  ///< so that what it leaves out is like the rest

  bool operator==(const Said&) const = default;
};

/// That one run is good enough, or is so against another.
struct Claim {
  const Run* favoured;
  const Run* other;  ///< null if it is judged alone
  double alpha;      ///< after any correction for other claims
};

/// A claim with all that a rule needs to judge it. A check changes one part.
struct Trial : Claim {
  const Estimand* estimand;
  Scope scope;

  /// With the favoured run as B.
  [[nodiscard]] PairedInfluences pair() const {
    return estimand->pair(other->answers(), favoured->answers(), all_questions(estimand->scores));
  }
};

/// A pass if the claim holds, and a failure if it is reversed. Nothing if it cannot be judged so.
using Judge = std::function<std::optional<Outcome>(const Trial&)>;

/// What a rule made of the evidence as it stands.
struct Provisional {
  Verdict verdict;
  const Estimand* estimand = nullptr;
  Scope scope = Scope::questions;
  std::vector<Claim> claims{};  ///< on which a pass or a winner rests
  Judge judge{};
  Features features{};            ///< of a gate's rule
  std::size_t unknown_costs = 0;  ///< of the answers that it holds to a limit
};

struct Doubt {
  Note note;  ///< says what was assumed and what hangs on it, with the choices that settle it
  std::string remedy = "To settle it, choose one.";
  bool is_question = false;  ///< the user surely knows the answer, so a gate asks for it
  std::string holds_only{};  ///< of a doubt that narrows a claim: "on typical questions"
};

class Decision {
 public:
  [[nodiscard]] Verdict verdict() const {
    return doubts.empty() ? provisional_ : Verdict::undecided;
  }
  [[nodiscard]] Verdict provisional() const { return provisional_; }

  std::vector<Doubt> doubts;            ///< that the provisional verdict does not survive
  std::vector<std::string> remarks;     ///< a line on each that it does
  std::vector<std::string> narrowings;  ///< sentences that limit what the verdict says
  std::string holds_only;               ///< words that limit its title: "on typical questions"

 private:
  friend Decision decide(const Provisional& provisional, const Said& said, Notes& notes);
  friend Decision decide_policy(std::span<const Decision> rules);
  friend Decision decide_metrics(std::span<const Decision> metrics);

  Verdict provisional_ = Verdict::undecided;
};

/// Adds its doubts to the finding's `notes`, and makes those that it has answered routine.
Decision decide(const Provisional& provisional, const Said& said, Notes& notes);

/// It fails if any rule does, and passes only if all do.
Decision decide_policy(std::span<const Decision> rules);

/// A run is better only if it is so on each metric, or at least equivalent. A metric's doubts stay
/// with that metric.
Decision decide_metrics(std::span<const Decision> metrics);

/// What a CI job should exit with: 0 to go on, 1 if B is surely worse, and 2 if that is open.
int status_of(Verdict verdict);
/// Of several metrics: 1 if B is surely worse on any, and 0 only if none is open.
int status_of(std::span<const Decision> metrics);

}  // namespace noisefloor
