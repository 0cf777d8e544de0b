// What the core says besides numbers: notes on a result, and errors that stop one.
#pragma once

#include <cstdint>
#include <exception>
#include <expected>
#include <string>
#include <utility>
#include <vector>

namespace noisefloor {

/// One way to settle a question. The page shows it as a button, the command line as a flag.
struct Choice {
  std::string flag;
  std::string value;
  std::string label;
};

/// The code is stable; the message may be reworded.
struct Note {
  std::string code;
  std::string message;
  std::vector<Choice> choices{};
};

using Notes = std::vector<Note>;

/// A value, or the reason why it is unavailable.
template <typename Value>
using Maybe = std::expected<Value, Note>;

inline std::unexpected<Note> unavailable(std::string code, std::string message) {
  return std::unexpected(Note{std::move(code), std::move(message)});
}

/// A table's first rows, shown while the user picks its columns.
struct Preview {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

/// What is wrong with the user's input, and where.
struct Problem {
  std::string code;
  std::string message;
  std::string file{};
  std::uint32_t line = 0;  ///< from 1; 0 when no line is to blame
  std::string field{};     ///< the option to blame, if one is
  std::vector<Choice> choices{};
  Preview preview{};
};

class InputError : public std::exception {
 public:
  explicit InputError(Problem problem) : problem_(std::move(problem)) {}

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const char* what() const noexcept override { return problem_.message.c_str(); }

 private:
  Problem problem_;
};

[[noreturn]] inline void refuse(Problem problem) { throw InputError(std::move(problem)); }

[[noreturn]] inline void refuse_option(std::string field, std::string message,
                                       std::string code = "bad_option") {
  refuse({.code = std::move(code), .message = std::move(message), .field = std::move(field)});
}

}  // namespace noisefloor
