#include "analysis/extras/where.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "stats/means/contrast.hpp"
#include "stats/means/variance_parts.hpp"
#include "stats/multiple/holm.hpp"

namespace noisefloor {
namespace {

/// R: the scores' range or, failing that, their span.
double width_of_scores(const Estimand& estimand, std::span<const Run* const> runs) {
  if (estimand.metric.range) return estimand.metric.range->width();
  std::vector<double> ends;
  for (const Run* run : runs) {
    const auto [least, most] = std::ranges::minmax(run->answers().scores);
    ends.insert(ends.end(), {least, most});
  }
  return std::ranges::max(ends) - std::ranges::min(ends);
}

/// Questions that may move together.
class GroupedValues {
 public:
  GroupedValues(const ClusterGroups& groups, std::span<const double> values)
      : values_(values), group_of_(values.size()) {
    for (const std::vector<Index>& members : groups.members) {
      SideSum& sum = all_.emplace_back();
      for (const Index at : members) {
        group_of_[at] = static_cast<Index>(all_.size() - 1);
        sum = {sum.count + 1, sum.sum + values[at]};
      }
    }
  }

  /// With the `padding` of single questions added to its variance.
  [[nodiscard]] std::optional<double> p_of(std::span<const Index> slice, double padding) const {
    std::vector<SideSum> part(all_.size());
    for (const Index at : slice)
      part[group_of_[at]] = {part[group_of_[at]].count + 1, part[group_of_[at]].sum + values_[at]};
    return cr2_contrast(part, all_).transform([&](Estimate it) {
      return t_test_p({it.value, std::sqrt((it.se * it.se) + padding), it.df});
    });
  }

 private:
  std::span<const double> values_;
  std::vector<Index> group_of_;
  std::vector<SideSum> all_;
};

/// How a run's slice stands to the rest in each of its whole repeats.
Moments contrasts_by_seed(const Answers& run, const Influences& sample,
                          std::span<const Index> slice) {
  std::vector<std::array<Count, 2>> seeds(run.whole_repeats);
  auto next = slice.begin();
  for (Index at = 0; at < sample.questions.size(); ++at) {
    const bool is_inside = next != slice.end() && *next == at;
    if (is_inside) ++next;
    for (const Answer& answer : run.to(sample.questions[at])) {
      if (answer.repeat == no_repeat) continue;
      Count& side = seeds[answer.repeat][is_inside ? 0 : 1];
      side = {side.passed + run.score_of(answer), side.total + 1};
    }
  }
  std::erase_if(seeds, [](const auto& it) { return it[0].total == 0 || it[1].total == 0; });
  if (seeds.size() < 2) return {};
  return moments_of(mapped(seeds, [](const auto& it) { return it[0].rate() - it[1].rate(); }));
}

/// One seed may happen to be weak on one topic. A lone seed borrows the other run's spread.
std::optional<double> p_by_seed(std::span<const Run* const> runs, const Influences& sample,
                                std::span<const Index> slice, double contrast) {
  auto spreads = mapped(
      runs, [&](const Run* run) { return contrasts_by_seed(run->answers(), sample, slice); });
  const bool has_lone_seed = std::erase_if(spreads, [](Moments it) { return it.count < 2; }) > 0;
  if (spreads.empty()) return std::nullopt;
  VarianceParts parts(contrast);
  for (const Moments& run : spreads)
    parts.add_seeds(run.variance() * ((1 / run.count) + (has_lone_seed ? 1 : 0)), run.count);
  return parts.estimate().se > 0 ? parts.p() : 0;
}

std::vector<GroupedValues> groupings_of(const Scores& scores, const Influences& sample,
                                        std::span<const double> values, Scope scope) {
  std::vector<GroupedValues> groupings;
  if (scope == Scope::clusters || (scope == Scope::seeds && scores.clusters.declared) ||
      scores.clusters.are_sources) {
    if (const auto groups = group_by_cluster(scores, sample.questions))
      groupings.emplace_back(*groups, values);
  }
  if (const auto groups = group_by_shared_id(scores, sample.questions))
    groupings.emplace_back(*groups, values);
  return groupings;
}

[[gnu::noinline]] std::vector<Index> positions_of(const Tag& tag, std::span<const Index> position) {
  std::vector<Index> found(tag.questions.size());
  std::size_t count = 0;
  for (const Index question : tag.questions) {
    found[count] = position[question];
    count += static_cast<std::size_t>(position[question] != none);
  }
  found.resize(count);
  return found;
}

void correct_and_sort(Where& where, double alpha) {
  const std::vector<double> adjusted = holm_adjust(mapped(where.slices, &SliceContrast::p));
  for (std::size_t at = 0; at < adjusted.size(); ++at) {
    SliceContrast& slice = where.slices[at];
    slice.p_holm = adjusted[at];
    slice.is_real = adjusted[at] <= alpha;
    if (!std::ranges::contains(where.columns, slice.tag->column))
      where.columns.push_back(slice.tag->column);
  }
  // In single precision, so that equal slices keep their order however each was rounded.
  std::ranges::stable_sort(where.slices, {}, [](const SliceContrast& it) {
    return static_cast<float>(std::log(it.p) * (it.is_worse ? 1 : -1));
  });
}

struct SlicedValues {
  std::span<const Index> position;  ///< of each question among the values
  std::span<const double> values;
  Moments all;
  double padding;
};

/// If one slice holds a whole loss, every other is better than a rest that has that one in it. So
/// the others of its column must stand out without it too.
void drop_echoes(Where& where, const std::string& column, const SlicedValues& sliced,
                 const WhereOptions& options) {
  std::vector<SliceContrast*> real;
  for (SliceContrast& slice : where.slices) {
    if (slice.is_real && slice.tag->column == column) real.push_back(&slice);
  }
  if (real.size() < 2) return;
  std::ranges::stable_sort(real, {}, [](auto* it) { return static_cast<float>(std::log(it->p)); });
  const auto moments_at = [&](std::span<const Index> places) {
    return moments_of(mapped(places, [&](Index at) { return sliced.values[at]; }));
  };
  const std::vector<Index> surest = positions_of(*real.front()->tag, sliced.position);
  const Moments others = without(sliced.all, moments_at(surest));
  for (SliceContrast* slice : std::span(real).subspan(1)) {
    std::vector<Index> own;
    std::ranges::set_difference(positions_of(*slice->tag, sliced.position), surest,
                                std::back_inserter(own));
    const auto fewest = static_cast<double>(std::max<std::size_t>(2, options.min_slice));
    const auto count = static_cast<double>(own.size());
    if (count < fewest || others.count - count < fewest) continue;
    const Moments inside = moments_at(own);
    slice->is_real =
        t_test_p(welch_contrast(inside, without(others, inside), sliced.padding)) <= options.alpha;
  }
}

}  // namespace

Where where_of(const Estimand& estimand, std::span<const Run* const> runs, const Influences& sample,
               std::span<const double> values, const WhereOptions& options) {
  const Scores& scores = estimand.scores;
  const std::size_t fewest = std::max<std::size_t>(2, options.min_slice);
  if (scores.tags.empty() || !estimand.is_mean() || values.size() / 2 < fewest) return {};
  const double padding = std::pow(width_of_scores(estimand, runs), 2);
  if (padding == 0) return {};
  std::vector<Index> position(scores.questions.size(), none);
  for (Index at = 0; at < sample.questions.size(); ++at) position[sample.questions[at]] = at;
  const Moments all = moments_of(values);
  const double scale = largest_magnitude(values);
  const std::vector<GroupedValues> groupings = groupings_of(scores, sample, values, options.scope);

  Where where;
  for (const Tag& tag : scores.tags) {
    stop_if_interrupted();
    const std::vector<Index> slice = positions_of(tag, position);
    if (slice.size() < fewest || values.size() - slice.size() < fewest ||
        (scores.tags_differ && !tag.is_scanned))
      continue;
    const Moments own = moments_of(mapped(slice, [&](Index at) { return values[at]; }));
    Moments rest = without(all, own);
    if (is_rounding(rest.mean, scale)) rest.mean = 0;
    if (is_rounding(rest.mean - own.mean, scale)) rest.mean = own.mean;
    const Estimate contrast = welch_contrast(own, rest, padding);
    const double added = std::pow(welch_contrast({own.count}, {rest.count}, padding).se, 2);
    auto p_values = mapped(groupings, [&](const auto& it) { return it.p_of(slice, added); });
    if (options.scope == Scope::seeds)
      p_values.push_back(p_by_seed(runs, sample, slice, contrast.value));
    p_values.emplace_back(t_test_p(contrast));
    if (std::ranges::contains(p_values, std::optional<double>())) continue;
    where.slices.push_back(
        {.tag = &tag,
         .questions = own.count,
         .value = own.mean,
         .rest = rest.mean,
         .p = *std::ranges::max(p_values),
         .is_worse = contrast.value != 0 && !estimand.metric.is_gain(contrast.value),
         .is_off_zero = t_test_p(mean_estimate(own, padding)) <= options.alpha});
  }
  correct_and_sort(where, options.alpha);
  for (const std::string& column : where.columns)
    drop_echoes(where, column, {position, values, all, padding}, options);
  return where;
}

}  // namespace noisefloor
