// The views of a gate and of its history.
#pragma once

#include "analysis/gate/gate.hpp"
#include "analysis/gate/history.hpp"
#include "analysis/gate/sequential.hpp"
#include "report/words.hpp"

namespace noisefloor {

/// Failures and the interval come first and the point estimate last, as a reader who meets the
/// estimate first stops there. `history` is a section on earlier results, if there are any.
View gate_view(const Estimand& estimand, const Gate& gate, const Maybe<Behaviour>& behaviour,
               std::span<const Section> history);

/// A view with no sections or notes yet.
View gate_headline(const Estimand& estimand, const Gate& gate);

/// A score that the user gave, as they gave it.
std::string limit_text(Units units, double limit);

/// One rule of a policy, judged.
struct PolicyRow {
  std::string
      subject;  ///< the metric, with any statistic and benchmarks; or the user's name for it
  const Estimand* estimand;
  Gate gate;
  Maybe<Behaviour> behaviour;
};

/// Those of all the rules, each once.
Notes policy_notes(std::span<const PolicyRow> rules);
View policy_view(std::span<const PolicyRow> rules, const Decision& decision);

/// The questions, in the order in which to launch them.
View order_view(const Estimand& estimand, const std::vector<Index>& questions);
View sequential_view(const Estimand& estimand, const SequentialGate& gate);

/// What the gate counts: "run", "question", "repository" or "answer".
std::string unit_of(const Estimand& estimand, const Gate& gate);

const char* name_of(Outcome outcome);

/// The chances of each outcome against the truth, charted and at a few landmarks.
Section behaviour_section(const Estimand& estimand, const Gate& gate,
                          const Maybe<Behaviour>& behaviour);

/// Warnings about the last entry.
Notes history_notes(std::span<const HistoryEntry> entries);

/// A table of the entries before the last, for a gate to show beside its own result.
std::vector<Section> earlier_sections(std::span<const HistoryEntry> entries);

View history_view(std::span<const HistoryEntry> entries);

}  // namespace noisefloor
