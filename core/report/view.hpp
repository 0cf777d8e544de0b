// A finding put into words and figures, once. The page, the terminal and Markdown only lay it out,
// so they cannot disagree. All of its text is plain, and may hold anything that a user wrote.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/note.hpp"
#include "stats/numeric/interval.hpp"

namespace noisefloor {

struct Table {
  std::vector<std::string> columns;
  std::string alignment;  ///< 'l' or 'r' for each column
  std::vector<std::vector<std::string>> rows{};
  std::optional<std::size_t> marked_row{};
  std::vector<std::string> bold{};  ///< for each row, if any has some: 'b' or a space for each cell
};

/// Estimates with their intervals, on one axis, in the units in which they are printed.
struct Forest {
  struct Row {
    std::string label;
    std::string text;
    std::string role;  ///< "a", "b", "headline" or "aside", which sets its colour
    double estimate;
    std::optional<Range> interval{};
  };

  std::string axis;
  std::vector<Row> rows{};
  bool marks_zero = false;
  std::optional<double> margin{};     ///< on both sides of zero
  std::optional<double> threshold{};  ///< that the interval is to clear
  std::string low_side{};             ///< what lying left of zero means
  std::string high_side{};
  bool is_b_low = false;  ///< B is better on the left
};

/// One or more lines over the same points, in the units in which they are printed.
struct Curve {
  struct Line {
    std::string label;  ///< empty for a line that needs no legend
    std::string role;   ///< "headline", "aside", "floor", "pass", "fail" or "undecided"
  };

  struct Point {
    double x;
    std::vector<std::optional<double>> ys;  ///< one for each line
    std::string text;
  };

  std::string x_axis;
  std::string y_axis;
  std::vector<Line> lines;
  std::optional<Range> y_range{};  ///< by default, from 0 to the highest point
  std::string y_suffix{};
  std::optional<double> target{};     ///< a level to reach
  std::optional<double> threshold{};  ///< a place on the x axis that matters
  std::vector<Point> points{};
  std::optional<std::size_t> marked_point{};
  bool starts_at_zero = true;  ///< on the x axis, unless it has a threshold
};

/// A square of shaded cells, with a run to each row and a place on the board to each column.
struct Grid {
  struct Shade {
    std::string mark;
    std::string meaning;
  };

  std::string axis;
  std::vector<Shade> legend;
  std::vector<std::string> labels{};
  std::vector<std::string> rows{};  ///< a mark for each cell, or a space
};

/// Runs by their cost, on a log scale, and their score, in the units in which it is printed.
struct Scatter {
  struct Point {
    std::string label;
    std::string text;
    std::string role;  ///< "headline" or "aside"
    double x;
    double y;
    std::optional<Range> x_interval{};
    std::optional<Range> y_interval{};
  };
  std::string x_axis;
  std::string y_axis;
  std::vector<Point> points{};
};

struct Section {
  std::string id;
  std::string title;
  std::vector<std::string> paragraphs{};
  std::optional<Table> table{};
  std::vector<std::string> ids{};  ///< of questions, to be copied
  std::string command{};
  std::optional<Forest> forest{};
  std::optional<Curve> curve{};
  std::optional<Grid> grid{};
  std::optional<Scatter> scatter{};
  Notes reasons{};              ///< why figures are unavailable, which follow the paragraphs
  bool is_picture = false;      ///< says nothing without its chart
  bool folded = false;          ///< of interest to few
  std::vector<Choice> opens{};  ///< for each row of its table, what shows that row's own answer
};

/// What a terminal shows unless it is asked for everything.
struct Screen {
  struct Part {
    std::string_view section;
    std::size_t most_rows;           ///< of its table, or lines of its ids
    bool wants_all_columns = false;  ///< if they fit the screen, in blocks
  };

  std::size_t lines = 30;
  std::vector<Part> parts{};  ///< the most wanted first
};

struct View {
  std::string title;
  std::string tone;      ///< "a", "b", "pass", "fail" or "neutral"
  std::string sentence;  ///< what happened, and how sure that is
  Notes notes{};         ///< those that belong beside the answer
  std::vector<Section> sections{};
  std::string advice{};  ///< what to do
  std::string basis{};   ///< the test and its figures
  Screen screen{};
  std::string reading{};  ///< how the files were read, unless that goes without saying
  std::string
      afterword{};  ///< advice that rests on resampling, and so may come later than the rest

  /// Those of the sentence, the advice and the basis that it has.
  [[nodiscard]] std::vector<std::string> paragraphs() const {
    std::vector<std::string> all{sentence, afterword.empty() ? advice : advice + " " + afterword,
                                 basis};
    std::erase(all, "");
    return all;
  }
};

}  // namespace noisefloor
