// One point of the grid, and what is measured there.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "stats/resampling/random.hpp"

namespace noisefloor::calibration {

constexpr double alpha = 0.05;

/// How often a method errs: rejects a true null, or misses the truth. For a plan, by how much its
/// power falls short of the promise, or overshoots it.
struct Errors {
  std::string method;
  double limit;
  double ours;
  double unwarned;  ///< the same, counting only errors that come with no warning
  double textbook;
  double se = 0;  ///< of `unwarned`, by Monte Carlo; 0 if it is exact
};

struct Cell {
  std::string setting;
  double questions;
  std::function<std::vector<Errors>(Random& random)> measure;
};

using Cells = std::vector<Cell>;

/// Tallies a simulation.
class Tally {
 public:
  Tally(std::string method, double limit) : method_(std::move(method)), limit_(limit) {}

  void add(bool errs, bool is_warned, bool textbook_errs) {
    draws_ += 1;
    ours_ += errs ? 1 : 0;
    unwarned_ += errs && !is_warned ? 1 : 0;
    textbook_ += textbook_errs ? 1 : 0;
  }

  /// Whether more draws could hardly put it on the other side of its limit.
  [[nodiscard]] bool is_settled() const {
    return draws_ == 0 || std::abs(errors().unwarned - limit_) > 3 * errors().se;
  }

  [[nodiscard]] bool is_empty() const { return draws_ == 0; }

  [[nodiscard]] Errors errors() const {
    const double rate = (unwarned_ + 1) / (draws_ + 2);
    return {method_,
            limit_,
            ours_ / draws_,
            unwarned_ / draws_,
            textbook_ / draws_,
            std::sqrt(rate * (1 - rate) / draws_)};
  }

 private:
  std::string method_;
  double limit_;
  double draws_ = 0;
  double ours_ = 0;
  double unwarned_ = 0;
  double textbook_ = 0;
};

/// Calls `draw` in batches until every tally is settled, or the work allowed is done.
std::vector<Errors> simulate(const std::vector<Tally>& tallies, double work_of_a_draw,
                             const std::function<void()>& draw);

void add_exact_cells(Cells& cells);
void add_simulated_cells(Cells& cells);
void add_board_cells(Cells& cells);
void add_plan_cells(Cells& cells);

}  // namespace noisefloor::calibration
