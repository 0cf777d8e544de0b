// JSON that sorts the questions into lists by their outcomes, such as "passed" and "failed". A list
// holds ids, or records that each have one.
#include <algorithm>

#include "read/formats.hpp"
#include "read/formats/harness_record.hpp"
#include "read/formats/json/wrapper.hpp"
#include "read/formats/listed_run.hpp"
#include "read/table/column_names.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

enum class Outcome : std::uint8_t { passed, failed, errored, skipped };

std::optional<Outcome> outcome_of(const JsonValue& member) {
  const std::string key = plain_column_name(member.key);
  const auto words = words_of(key);
  if (!member.is_array() || words.empty() || words.size() > 2 ||
      (words.size() == 2 && !vocabulary::list_endings.has(words.back())))
    return std::nullopt;
  constexpr std::array names{vocabulary::passed_lists, vocabulary::failed_lists,
                             vocabulary::errored_lists, vocabulary::skipped_lists};
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (names.at(at).has(words.front())) return static_cast<Outcome>(at);
  }
  return std::nullopt;
}

/// The key of a record's id, or else of its question's text. Empty if it has neither.
std::string id_key_of(const JsonValue& record) {
  const auto rank = [](const JsonValue& it) {
    const std::string key = plain_column_name(it.key);
    const bool is_id = fit(key, Role::question) == Fit::strong || key == "id";
    return std::tuple(it.is_scalar(), is_id,
                      names_questions(key) || vocabulary::other_ids.has(key));
  };
  const auto best = std::ranges::max_element(record.children, {}, rank);
  return best != record.children.end() && best->is_scalar() && std::get<2>(rank(*best)) ? best->key
                                                                                        : "";
}

/// Any other list may be a third outcome, and an id or a verdict of its own shows that the lists
/// are of one task's tests.
bool recognises_outcomes(const FileHead& head) {
  const auto& members = head.json.children;
  const auto has = [&](Outcome outcome) {
    return std::ranges::contains(members, outcome, outcome_of);
  };
  const auto rules_it_out = [](const JsonValue& it) {
    if (it.kind == JsonKind::boolean) return names_scores(it.key);
    if (!it.is_array()) return fit(plain_column_name(it.key), Role::question) == Fit::strong;
    const JsonValue& first = it.first();
    return !outcome_of(it) || first.is_array() || first.kind == JsonKind::boolean ||
           (first.is_object() && id_key_of(first).empty());
  };
  return head.json.is_object() && has(Outcome::passed) && has(Outcome::failed) &&
         std::ranges::none_of(members, rules_it_out) && !harness::has_record_lines(head);
}

/// Lists of as many numbers may count the passes and the failures of some groups.
void refuse_counts(const Recording& recording, std::span<const JsonValue> lists) {
  const auto may_count = [&](const JsonValue& it) {
    return it.first().number() && it.children.size() == lists.front().children.size();
  };
  if (std::ranges::all_of(lists, may_count))
    recording.refuse_at(lists.front().line, "ambiguous_list",
                        "Are these numbers ids, or counts? Quote them if they are ids, or give the "
                        "total, as in 17/20.");
}

void read_outcomes(const FileHead& head, const Columns& columns, Recording& recording) {
  JsonCursor json(head.source);
  JsonValue document{.kind = JsonKind::object};
  harness::for_each_member(json, [&](std::string_view key) { json.keep(document, key); });
  std::vector<JsonValue> lists;
  for (JsonValue& member : document.children) {
    if (!member.is_array()) continue;
    if (!outcome_of(member))
      recording.refuse_at(
          member.line, "unknown_format",
          formatted("Did the questions under {} pass? Give a table of ids and scores.",
                    quote(member.key)));
    lists.push_back(std::exchange(member, {}));
  }
  refuse_counts(recording, lists);
  std::ranges::stable_sort(lists, {}, outcome_of);
  ListedRun listed(recording);
  std::vector<Index> skipped;
  std::string id_key;
  for (JsonValue& list : lists) {
    for (JsonValue& entry : list.children) {
      if (!entry.is_object()) continue;
      if (id_key.empty()) id_key = id_key_of(entry);
      if (!entry.has(id_key))
        recording.refuse_at(entry.line, "missing_id",
                            formatted("This record has no {}.", quote(id_key)));
      entry = JsonValue(entry[id_key]);
    }
    const auto outcome = outcome_of(list);
    if (outcome == Outcome::skipped) {
      for_each_id(recording, list,
                  [&](auto id, auto line) { skipped.push_back(recording.question(id, line)); });
    } else {
      listed.add_all(list, outcome == Outcome::passed ? 1 : 0,
                     outcome == Outcome::errored ? Status::errored : Status::scored);
    }
  }
  listed.finish().measures.front().unscored = std::move(skipped);
  read_wrapper(document, columns, recording);
}

}  // namespace

const Format outcome_lists{"lists by outcome", FormatKind::loose, recognises_outcomes,
                           read_outcomes};

}  // namespace noisefloor
