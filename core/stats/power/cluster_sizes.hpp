// The sizes of some clusters, and of more or fewer clusters like them.
#pragma once

#include <cstdint>
#include <map>

namespace noisefloor {

/// How many clusters there are of each size.
using ClusterSizes = std::map<std::int64_t, std::int64_t>;

std::int64_t cluster_count(const ClusterSizes& sizes);
std::int64_t question_count(const ClusterSizes& sizes);

/// The size of the cluster that a question finds itself in, on average:  Σ n_g²/n.
double weighted_size(const ClusterSizes& sizes);

/// So many clusters with the same mean size and, as nearly as whole numbers allow, the same Lorenz
/// curve. A multiple of their number gives exact copies.
ClusterSizes sizes_like(const ClusterSizes& sizes, std::int64_t clusters);

}  // namespace noisefloor
