// Records as a JSON list, as JSON Lines, or as a list under some key of an object. Nested keys are
// columns too, with dots between their parts.
#include <algorithm>

#include "read/formats.hpp"
#include "read/formats/harness_record.hpp"
#include "read/table/table_builder.hpp"
#include "read/text/json_cursor.hpp"

namespace noisefloor {
namespace {

bool names_tags(std::string_view key) { return fit(plain_column_name(key), Role::tag) != Fit::no; }

bool has_key(const JsonValue& record, bool (*names)(std::string_view)) {
  return record.is_object() && std::ranges::any_of(record.children, [&](const JsonValue& member) {
           return member.is_object() ? has_key(member, names)
                                     : !member.is_array() && names(member.key);
         });
}

/// The members of an object that are lists of records about questions.
std::vector<std::string> record_lists(const JsonValue& json) {
  std::vector<std::string> keys;
  for (const JsonValue& member : json.children) {
    if (json.is_object() && member.is_array() && has_key(member.first(), names_questions) &&
        has_key(member.first(), names_scores)) {
      keys.push_back(member.key);
    }
  }
  return keys;
}

bool recognises_json_table(const FileHead& head) {
  const JsonValue& json = head.json;
  if (json.is_array()) return json.first().is_object();
  const bool is_one_record = std::ranges::any_of(json.children, [](const JsonValue& member) {
    return member.is_scalar() && names_questions(member.key);
  });
  return json.is_object() && (harness::has_record_lines(head) || !record_lists(json).empty() ||
                              (is_one_record && has_key(json, names_scores)));
}

class RecordReader {
 public:
  RecordReader(JsonCursor& json, TableBuilder& table) : json_(json), table_(table) {}

  void read_record() {
    json_.kind();
    const std::uint32_t line = json_.line();
    std::ranges::fill(filled_, false);
    read_members(0);
    views_.assign(table_.width(), {});
    for (std::size_t column = 0; column < cells_.size(); ++column) {
      if (filled_[column]) views_[column] = trim(cells_[column]);
    }
    table_.add(views_, line);
  }

 private:
  void read_members(int depth) {
    const std::size_t prefix = path_.size();
    json_.members([&](std::string_view key) {
      path_.append(key);
      const JsonKind kind = json_.kind();
      if (kind == JsonKind::object) {
        path_ += '.';
        if (depth < 2) read_members(depth + 1);
      } else if (kind == JsonKind::string && json_.text().starts_with('[') && names_tags(key)) {
        set("[" + json_string(json_.text()) + "]");  // one tag that looks like a list of them
      } else if (kind != JsonKind::array) {
        set(json_id(kind, json_.text()));
      } else if (names_tags(key) || names_scores(key)) {
        set(json_.value().canonical());
      }
      path_.resize(prefix);
    });
  }

  void set(std::string text) {
    const auto column = table_.column_for(path_, json_.line());
    if (!column) return;
    cells_.resize(table_.width());
    filled_.resize(table_.width());
    if (filled_[*column]) {
      json_.refuse_here("duplicate_key",
                        formatted("The key {} stands twice. Keep one.", quote(path_)));
    }
    filled_[*column] = true;
    cells_[*column] = std::move(text);
  }

  JsonCursor& json_;
  TableBuilder& table_;
  std::string path_;
  std::vector<std::string> cells_;
  std::vector<bool> filled_;
  std::vector<std::string_view> views_;
};

/// What the object around a list of records says of them.
void read_wrapper(const JsonValue& wrapper, Recording& recording) {
  if (recording.runs.size() != 1 || recording.runs.front().measures.size() != 1) return;
  RecordedRun& run = recording.runs.front();
  for (const char* key : {"model", "model_name"}) {
    if (!run.name_is_stated && !wrapper[key].text.empty()) run.name = wrapper[key].text;
  }
  for (const char* key : {"pass_rate", "accuracy", "resolve_rate"}) {
    if (wrapper[key].number()) run.measures.front().stated = stated_rate(wrapper[key].text);
  }
}

void read_json_table(const FileHead& head, const Columns& columns, Recording& recording) {
  const auto lists =
      harness::has_record_lines(head) ? std::vector<std::string>{} : record_lists(head.json);
  if (lists.size() > 1) {
    recording.refuse_at(
        0, "several_tables",
        formatted("There are results under {}. Save each list as a file of its own.",
                  quote_some(lists)));
  }
  JsonCursor json(head.source);
  TableBuilder table(recording, {}, columns, 1);
  RecordReader reader(json, table);
  const auto read_list = [&] { json.elements([&] { reader.read_record(); }); };
  JsonValue wrapper{.kind = JsonKind::object};
  while (json.next_document()) {
    if (json.kind() == JsonKind::array) {
      read_list();
    } else if (lists.empty()) {
      reader.read_record();
    } else {
      json.members([&](std::string_view key) {
        if (key == lists.front()) read_list();
        if (key == lists.front() || !json.text().empty()) {
          wrapper.children.push_back({json.kind(), std::string(key), std::string(json.text())});
        }
      });
      json.expect_end();
    }
  }
  table.finish();
  read_wrapper(wrapper, recording);
}

}  // namespace

const Format json_table{"JSON table", FormatKind::table, recognises_json_table, read_json_table};

}  // namespace noisefloor
