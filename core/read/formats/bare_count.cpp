// A total alone: "17/20" or "17 of 20", perhaps followed by its percentage in brackets.

#include "read/formats.hpp"

namespace noisefloor {
namespace {

std::optional<Count> count_in(const FileHead& head) {
  std::string_view text = trim(head.text);
  if (text.size() > 100 || text.contains('\n')) return std::nullopt;
  if (text.ends_with("%)")) text = text.substr(0, text.find('('));
  return parse_count(text);
}

void read_bare_count(const FileHead& head, const Columns& /*columns*/, Recording& recording) {
  const Count count = count_in(head).value_or(Count{});
  if (count.total == 0 || count.passed > count.total) {
    recording.refuse_at(0, "bad_count",
                        formatted("{} of {} is impossible. Write the passes first and then the "
                                  "total, as in 17/20.",
                                  whole(count.passed), whole(count.total)));
  }
  if (count.total > limits::answers) {
    recording.refuse_at(0, "too_large",
                        formatted("The total is above the limit of {}.", whole(limits::answers)));
  }
  const bool named_by_itself = parse_count(recording.file).has_value();
  recording.runs.push_back(
      {.name = named_by_itself ? recording.file : run_name_from_path(recording.file),
       .count = count});
}

}  // namespace

const Format bare_count{"count", FormatKind::list,
                        [](const FileHead& head) { return count_in(head).has_value(); },
                        read_bare_count};

}  // namespace noisefloor
