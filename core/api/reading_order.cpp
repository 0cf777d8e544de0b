#include "api/reading_order.hpp"

#include "base/text.hpp"
#include "read/table/layout.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_readings = 48;

/// How far down the list each later answer to a question puts a reading. People differ most in the
/// score that they want, then in the run, and least in what the rows are.
constexpr std::size_t places_a_score = 2;
constexpr std::size_t places_a_run = 3;
constexpr std::size_t places_a_layout = 5;

std::size_t places_for(const Choice& answer) {
  if (answer.option == "model") return places_a_run;
  return is_one_of(answer.option, {"score_col", "target_col", "ratio", "metric", "scorer",
                                   "records", "benchmarks"})
             ? places_a_score
             : places_a_layout;
}

bool give_the_same(const Choice& a, const Choice& b) {
  return std::ranges::equal(a.gives, b.gives, [](const TrialScore& x, const TrialScore& y) {
    return x.mean && std::tie(x.run, x.questions, x.mean) == std::tie(y.run, y.questions, y.mean);
  });
}

}  // namespace

void add_readings(WholeReadings& all, WholeReadings added, const Choice& answer,
                  std::size_t& place) {
  for (WholeReading& reading : added) all.emplace_back(std::move(reading)).place += place;
  place += places_for(answer);
}

std::vector<Choice> best_first(std::span<const Completed> by_answer) {
  struct Placed {
    bool is_last;
    std::size_t place;
    std::size_t later_places;
    const Choice* choice;
  };
  std::vector<Placed> placed;
  std::size_t place = 0;
  for (const auto& [answer, readings] : by_answer) {
    for (const WholeReading& reading : readings) {
      const auto shows_it_earlier = [&](const WholeReading& it) {
        return it.place + places_a_layout <= reading.place &&
               give_the_same(it.choice, reading.choice);
      };
      const auto& gives = reading.choice.gives;
      const bool is_last = std::ranges::any_of(readings, shows_it_earlier) ||
                           (gives.size() == 1 && gives.front().questions == 1);
      placed.push_back({is_last, place + reading.place, reading.place, &reading.choice});
    }
    place += places_for(*answer);
  }
  std::ranges::stable_sort(placed, {}, [](const Placed& it) {
    return std::tuple(it.is_last, it.place, it.later_places);
  });
  std::vector<Choice> choices;
  for (const Placed& it : placed) {
    // However many runs the likelier answers have, no answer is lost.
    if ((choices.size() < most_readings || it.later_places == 0) &&
        !std::ranges::contains(choices, it.choice->settings(), &Choice::settings))
      choices.push_back(*it.choice);
  }
  return choices;
}

std::vector<Choice> with_each_part_once(std::vector<Choice> choices) {
  std::erase_if(choices, [](const Choice& it) {
    return it.option == "target_col" && it.more.size() == 1 && it.more.front().value.contains(',');
  });
  for (const Choice& together : std::vector(choices)) {
    const auto parts = split(together.value, ',');
    const bool are_columns = together.label == run_in_each_column;
    if (parts.size() < 2 || (!are_columns && !is_one_of(together.option, {"records", "sheet"})))
      continue;
    const auto is_part = [&](const Choice& it) {
      return it.option == together.option && it.more.empty() &&
             std::ranges::contains(parts, it.value);
    };
    const auto own = std::ranges::find(choices, together.settings(), &Choice::settings);
    const auto first_part = std::ranges::find_if(choices, is_part);
    if (first_part == choices.end()) continue;
    const bool are_runs = are_columns && own < first_part && parts.size() <= most_scored_runs;
    if (are_runs) *first_part = together;
    choices.erase(own);
    if (are_runs) std::erase_if(choices, is_part);
  }
  return choices;
}

}  // namespace noisefloor
