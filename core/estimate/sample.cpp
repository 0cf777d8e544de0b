#include "estimate/sample.hpp"

#include <numeric>

namespace noisefloor {

Count Sample::count() const {
  return {std::accumulate(contributions.begin(), contributions.end(), 0.0), size()};
}

double PairedSample::scale() const {
  return std::max(largest_magnitude(a.contributions), largest_magnitude(b.contributions));
}

double PairedSample::gap() const {
  const double mean = moments_of(differences).mean;
  return is_rounding(mean, largest_magnitude(differences)) ? 0 : mean;
}

PairedTable PairedSample::table() const {
  PairedTable table;
  for (std::size_t i = 0; i < differences.size(); ++i) {
    if (differences[i] == 0) {
      ++(a.contributions[i] == 1 ? table.both : table.neither);
    } else {
      ++(differences[i] < 0 ? table.a_only : table.b_only);
    }
  }
  return table;
}

PairedSample pair_up(Sample a, Sample b) {
  std::vector<double> differences(a.questions.size());
  std::ranges::transform(a.contributions, b.contributions, differences.begin(), difference_of);
  return {std::move(a), std::move(b), std::move(differences)};
}

std::vector<Index> all_questions(const Scores& scores) {
  std::vector<Index> questions(scores.questions.size());
  std::iota(questions.begin(), questions.end(), 0);
  return questions;
}

std::vector<Moments> ClusterGroups::moments(std::span<const double> values) const {
  return mapped(members, [&](const std::vector<Index>& positions) {
    return moments_of(mapped(positions, [&](Index position) { return values[position]; }));
  });
}

Maybe<ClusterGroups> group_by_cluster(const Scores& scores, std::span<const Index> questions) {
  const Clusters& clusters = scores.clusters;
  if (clusters.of.empty()) {
    return unavailable("no_clusters", "The data do not group questions into clusters.");
  }
  ClusterGroups groups;
  ankerl::unordered_dense::map<Index, Index> group_of;
  for (Index position = 0; position < questions.size(); ++position) {
    const Index cluster = clusters.of[questions[position]];
    if (cluster == none && !clusters.declared) {
      return std::unexpected(Note{
          .code = "no_clusters",
          .message =
              formatted("The {} of some questions is unknown; the list of tasks would give it.",
                        clusters.noun),
          .options = {{"tasks"}}});
    }
    const auto fresh = static_cast<Index>(groups.members.size());
    const Index group =
        cluster == none ? fresh : group_of.try_emplace(cluster, fresh).first->second;
    if (group == fresh) {
      groups.clusters.push_back(cluster);
      groups.members.emplace_back();
    }
    groups.members[group].push_back(position);
  }
  if (groups.members.size() < 2) {
    return unavailable("one_cluster",
                       formatted("All the questions are in one {}, which says nothing of other {}.",
                                 clusters.noun, plural(clusters.noun)));
  }
  return groups;
}

}  // namespace noisefloor
