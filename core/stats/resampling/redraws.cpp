#include "stats/resampling/redraws.hpp"

#include <cstring>
#include <utility>

namespace noisefloor {
namespace {

/// The tables of 128 questions fit the processor's first cache. Those questions are drawn 128 times
/// on average, and too often for a byte with a chance below 10⁻²².
constexpr std::size_t block_words = 2;
constexpr std::size_t fours_in_word = 16;

}  // namespace

Redraws::Redraws(std::span<const std::uint32_t> questions, std::vector<const Bitset*> sets)
    : questions_(questions),
      sets_(std::move(sets)),
      weights_(64 * sets_.front()->words().size()),
      sums_(sets_.size()) {}

// The steps stay functions of their own, as an engine optimises a function only between calls.
[[gnu::noinline]] void Redraws::draw(Random& random, std::size_t lane) {
  Random local = random;
  const auto count = static_cast<std::uint32_t>(questions_.size());
  const std::uint32_t* const questions = questions_.data();
  std::uint8_t* const column = reinterpret_cast<std::uint8_t*>(weights_.data()) + lane;
  const auto take = [&](std::uint64_t half) {
    ++column[sizeof(Weights) * questions[Random::scaled(half, count)]];
  };
  for (std::uint32_t left = count / 2; left > 0; --left) {
    const std::uint64_t bits = local.bits();
    take(bits >> 32U);
    take(bits & 0xffffffffU);
  }
  if (count % 2 == 1) take(local.bits() >> 32U);
  random = local;
}

[[gnu::noinline]] void Redraws::add_block(std::size_t first_word) {
  const auto add = [](Weights a, const Weights& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
    return a;
  };
  std::array<std::array<Weights, 16>, block_words * fours_in_word> tables;
  Weights* question = &weights_[64 * first_word];
  for (auto& table : tables) {
    table[0] = {};
    for (std::size_t known = 1; known < table.size(); known *= 2) {
      const Weights weight = std::exchange(*question++, {});
      for (std::size_t subset = 0; subset < known; ++subset)
        table[known + subset] = add(table[subset], weight);
    }
  }
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    Weights sum{};
    const auto* table = tables.data();
    for (std::uint64_t word : sets_[set]->words().subspan(first_word, block_words)) {
      for (std::size_t four = 0; four < fours_in_word; ++four, word >>= 4U)
        sum = add(sum, (*table++)[word & 15U]);
    }
    const auto narrow = std::bit_cast<std::array<std::uint8_t, lanes>>(sum);
    for (std::size_t lane = 0; lane < lanes; ++lane) sums_[set][lane] += narrow[lane];
  }
}

std::span<const Redraws::Sums> Redraws::next(Random& random) {
  for (std::size_t lane = 0; lane < lanes; ++lane) draw(random, lane);
  std::memset(sums_.data(), 0, std::span(sums_).size_bytes());
  for (std::size_t word = 0; word < weights_.size() / 64; word += block_words) add_block(word);
  return sums_;
}

}  // namespace noisefloor
