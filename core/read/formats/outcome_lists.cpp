// JSON that sorts the questions by their outcomes, under keys such as "passed" and "failed". Each
// holds a list of ids, a list of records that have ids, or an object whose keys are ids.
#include <algorithm>

#include "read/formats.hpp"
#include "read/formats/harness_record.hpp"
#include "read/formats/json/find_records.hpp"
#include "read/formats/json/wrapper.hpp"
#include "read/formats/listed_run.hpp"
#include "read/table/column_names.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

enum class Outcome : std::uint8_t { passed, failed, errored, skipped };

/// Of a list such as "passed_ids", or of a count such as "num_failed".
std::optional<Outcome> outcome_named(std::string_view name) {
  const std::string key = plain_column_name(name);
  if (has_word(key, vocabulary::errored_lists) && !has_word(key, vocabulary::shares))
    return Outcome::errored;
  auto words = words_of(key);
  std::erase_if(words, [](std::string_view it) {
    return vocabulary::list_endings.has(it) || vocabulary::counting_words.has(it);
  });
  if (words.size() != 1) return std::nullopt;
  if (vocabulary::passed_lists.has(words[0])) return Outcome::passed;
  if (vocabulary::failed_lists.has(words[0])) return Outcome::failed;
  return vocabulary::skipped_lists.has(words[0]) ? std::optional(Outcome::skipped) : std::nullopt;
}

/// An object of numbers rather counts the kinds of an outcome.
bool lists_questions(const JsonValue& member) {
  return member.is_array() ||
         (member.is_object() && outcome_named(member.key) && !member.first().number());
}

/// The key of a record's id, or else of its question's text. Empty if it has neither.
std::string id_key_of(const JsonValue& record) {
  const auto rank = [](const JsonValue& it) {
    const std::string key = plain_column_name(it.key);
    if (!it.is_scalar()) return 0;
    if (fit(key, Role::question) == Fit::strong || key == "id") return 2;
    return names_questions(key) || vocabulary::other_ids.has(key) ? 1 : 0;
  };
  const auto best = std::ranges::max_element(record.children, {}, rank);
  return best != record.children.end() && rank(*best) > 0 ? best->key : "";
}

/// An id or a verdict of its own shows that an object's lists are of one task's tests. Lists of
/// verdicts are columns, and so are numbers beside a list of something else.
bool sorts_by_outcome(const JsonValue& object) {
  const auto& members = object.children;
  const auto has = [&](Outcome outcome) {
    return std::ranges::any_of(members, [&](const JsonValue& it) {
      return lists_questions(it) && outcome_named(it.key) == outcome;
    });
  };
  const bool has_others = std::ranges::any_of(
      members, [](const JsonValue& it) { return it.is_array() && !outcome_named(it.key); });
  const auto rules_it_out = [&](const JsonValue& it) {
    if (it.kind == JsonKind::boolean) return names_scores(it.key);
    if (it.is_scalar()) return fit(plain_column_name(it.key), Role::question) == Fit::strong;
    const JsonValue& first = it.first();
    if (!it.is_array()) return false;
    if (!outcome_named(it.key)) return first.is_object();
    return first.is_array() || (first.is_object() && id_key_of(first).empty()) ||
           (first.is_scalar() && parse_cell(first.text) && (has_others || !first.number()));
  };
  return object.is_object() && has(Outcome::passed) && has(Outcome::failed) &&
         std::ranges::none_of(members, rules_it_out);
}

bool recognises_outcomes(const FileHead& head) {
  return head.json.is_object() &&
         (sorts_by_outcome(head.json) ||
          std::ranges::count_if(head.json.children, sorts_by_outcome) == 1) &&
         !harness::has_record_lines(head);
}

struct OutcomeList {
  Outcome outcome;
  JsonValue entries;
};

/// Leaves the document with what else it says. The user says what an unknown list is.
std::vector<OutcomeList> take_lists(JsonValue& document, const Columns& columns,
                                    const Recording& recording) {
  std::vector<OutcomeList> lists;
  std::vector<std::string> unknown;
  for (JsonValue& member : document.children) {
    if (!lists_questions(member)) continue;
    std::optional<Outcome> outcome = outcome_named(member.key);
    if (is_listed(words_listed(columns.fail_values), member.key)) outcome = Outcome::failed;
    if (is_listed(words_listed(columns.pass_values), member.key)) outcome = Outcome::passed;
    if (outcome) {
      lists.push_back({*outcome, std::exchange(member, {})});
    } else if (!member.children.empty() && !is_listed(words_listed(columns.unscored), member.key)) {
      unknown.push_back(member.key);
    }
  }
  if (!unknown.empty()) {
    const std::string keys = join(unknown, ",");
    refuse({.code = "choose_column",
            .message = formatted("What is listed under {}?", quote_some(unknown)),
            .file = recording.file,
            .choices = {{"fail_values", keys, "Questions that failed"},
                        {"unscored", keys, "Nothing that has a score"},
                        {"pass_values", keys, "Questions that passed"}}});
  }
  std::ranges::stable_sort(lists, {}, &OutcomeList::outcome);
  return lists;
}

/// Lists of as many numbers may count the passes and the failures of some groups.
void refuse_counts(const Recording& recording, std::span<const OutcomeList> lists) {
  const auto may_count = [&](const OutcomeList& it) {
    return it.entries.first().number() &&
           it.entries.children.size() == lists.front().entries.children.size();
  };
  if (std::ranges::all_of(lists, may_count))
    recording.refuse_at(lists.front().entries.line, "ambiguous_list",
                        "Are these numbers ids, or counts? Quote them if they are ids, or give the "
                        "total, as in 17/20.");
}

/// "success" may only say that the call went through, if its records have results of their own.
void doubt_by_own_scores(const Recording& recording, const OutcomeList& passes,
                         const std::string& path) {
  for (const JsonValue& record : passes.entries.children) {
    const auto denies = [](const JsonValue& it) {
      const auto known = known_name(it.key);
      return names_a_measure(it.key) && !(known && known->is_lower_better) && it.is_scalar() &&
             parse_cell(it.text).value_or(1) != 1;
    };
    const auto own = std::ranges::find_if(record.children, denies);
    if (own == record.children.end()) continue;
    refuse({.code = "choose_column",
            .message = formatted("The records under {} have a {} of their own. Which is the score?",
                                 quote(passes.entries.key), quote(own->key)),
            .file = recording.file,
            .line = own->line,
            .choices = {{"records",
                         path,
                         formatted("{}, of only those under {}", own->key, passes.entries.key),
                         {{"score_col", own->key}}},
                        {"shape", "long", "The list that each is in"}}});
  }
}

/// Puts the id in the place of each record or member.
void reduce_to_ids(const Recording& recording, JsonValue& list, std::string& id_key) {
  for (JsonValue& entry : list.children) {
    if (list.is_object()) {
      entry = {.kind = JsonKind::string, .text = entry.key, .line = entry.line};
    } else if (entry.is_object()) {
      if (id_key.empty()) id_key = id_key_of(entry);
      if (!entry.has(id_key))
        recording.refuse_at(entry.line, "missing_id",
                            formatted("This record has no {}.", quote(id_key)));
      entry = JsonValue(entry[id_key]);
    }
  }
  list.kind = JsonKind::array;
}

/// Empty unless the document counts more of some outcome than it lists.
std::string why_short(const JsonValue& document, std::span<const OutcomeList> lists) {
  for (const JsonValue& member : document.children) {
    const auto outcome = outcome_named(member.key);
    if (!outcome || outcome == Outcome::skipped) continue;
    std::size_t stated = member.count().value_or(0);
    for (const JsonValue& kind : member.children) stated += kind.count().value_or(0);
    std::size_t listed = 0;
    for (const OutcomeList& list : lists) {
      // Errors may be counted among the failures.
      if (list.outcome == outcome ||
          (outcome == Outcome::failed && list.outcome == Outcome::errored))
        listed += list.entries.children.size();
    }
    if (stated > listed)
      return formatted("It counts {} under {}, but lists {}.", whole(stated), quote(member.key),
                       whole(listed));
  }
  return "";
}

void read_outcomes(const FileHead& head, const Columns& columns, Recording& recording) {
  if (!columns.records.empty()) return json_table.read(head, columns, recording);
  JsonCursor json(head.source);
  JsonValue document{.kind = JsonKind::object};
  harness::for_each_member(json, [&](std::string_view key) { json.keep(document, key); });
  const auto inner = std::ranges::find_if(document.children, sorts_by_outcome);
  JsonValue& holder =
      inner == document.children.end() || sorts_by_outcome(head.json) ? document : *inner;
  std::vector<OutcomeList> lists = take_lists(holder, columns, recording);
  refuse_counts(recording, lists);
  if (columns.shape != Shape::long_table) {
    const std::string& key = lists.front().entries.key;
    doubt_by_own_scores(recording, lists.front(),
                        &holder == &document ? key : formatted("{}.{}", holder.key, key));
  }
  ListedRun listed(recording);
  std::vector<Index> skipped;
  std::string id_key;
  for (auto& [outcome, entries] : lists) {
    reduce_to_ids(recording, entries, id_key);
    if (outcome == Outcome::skipped) {
      for_each_id(recording, entries,
                  [&](auto id, auto line) { skipped.push_back(recording.question(id, line)); });
    } else {
      listed.add_all(entries, outcome == Outcome::passed ? 1 : 0,
                     outcome == Outcome::errored ? Status::errored : Status::scored);
    }
  }
  RecordedRun& run = listed.finish();
  run.measures.front().unscored = std::move(skipped);
  run.incomplete = why_short(holder, lists);
  recording.options_used = {"shape", "pass_values", "fail_values"};
  read_wrapper(document, columns, recording);
}

}  // namespace

const Format outcome_lists{"lists by outcome", FormatKind::loose, recognises_outcomes,
                           read_outcomes};

}  // namespace noisefloor
