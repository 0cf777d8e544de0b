// The parts of views that say where a result changed, and when.
#pragma once

#include "analysis/board/board.hpp"
#include "analysis/compare/comparison.hpp"
#include "analysis/extras/where.hpp"
#include "analysis/suite/suite.hpp"
#include "report/view.hpp"
#include "report/words.hpp"

namespace noisefloor {

/// Where a gap, or with none a score, lies. It is empty if no slice was tested and none was sought.
std::string where_sentence(const Estimand& estimand, const Where& where, std::optional<double> gap);
Section where_section(const Estimand& estimand, const Where& where, bool is_gap, double alpha);

/// Of a comparison on several benchmarks.
Section flips_section(const Estimand& estimand, const Comparison& comparison);

std::string factors_sentence(const Board& board, const Factors& factors);
Section factors_section(const Board& board, const Factors& factors);

/// Makes a series the subject of a board's or a suite's headline, unless its verdict is in doubt.
void tell_progress(const Estimand& estimand, const Progress& progress, const Decision& decision,
                   View& view);
/// The scores with their intervals, and the last real record at each step.
Curve progress_curve(const Progress& progress, Units units, const std::string& score, double alpha);
/// That curve, and the table of records.
std::vector<Section> progress_sections(const Estimand& estimand, const Progress& progress,
                                       double alpha);

std::string signals_sentence(const Suite& suite);
Section signals_section(const Suite& suite);

}  // namespace noisefloor
