#include <algorithm>
#include <numeric>
#include <set>

#include "read/assemble/steps.hpp"
#include "read/assemble/swe_bench.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor {
namespace {

struct Members {
  std::vector<Member> all;
  bool has_several_tasks = false;
};

Members members_of(std::span<const FoundRun> runs) {
  Members members;
  std::set<const Recording*> seen;
  std::set<std::string> restarting_tasks;
  std::set<std::string> benchmark_files;
  std::set<std::string> varied_tasks;  // that some run has with several sets of arguments
  for (const FoundRun& run : runs) {
    std::map<std::string_view, std::string_view> arguments;
    for (const Piece& piece : run.pieces) {
      const Recording& recording = *piece.recording;
      if (piece.repeat == 0 &&
          arguments.try_emplace(recording.task, recording.arguments).first->second !=
              recording.arguments)
        varied_tasks.insert(recording.task);
      members.has_several_tasks |= piece.task() != run.pieces.front().task();
      if (seen.insert(&recording).second)
        members.all.push_back({&recording, "", std::string(piece.task())});
      if (!piece.benchmark.empty()) benchmark_files.insert(piece.benchmark);
      if (recording.task_in_id == TaskInId::always && !recording.task.empty()) {
        restarting_tasks.insert(recording.task);
      }
    }
  }
  members.has_several_tasks |= !varied_tasks.empty() || benchmark_files.size() > 1;
  for (Member& member : members.all) {
    if (varied_tasks.contains(member.task))
      member.task += formatted("({})", member.recording->arguments);
    const bool restarts = member.recording->task_in_id == TaskInId::always;
    if (restarts && member.task.empty() && restarting_tasks.size() == 1)
      member.task = *restarting_tasks.begin();
    if (restarts || members.has_several_tasks) member.prefix = member.task;
  }
  return members;
}

/// Gives the position of each of the member's questions.
[[gnu::noinline]] std::vector<Index> add_ids(const Member& member, bool keeps_benchmark,
                                             Names& ids) {
  const auto& [recording, task, own_task] = member;
  std::vector<Index> positions(recording->questions.size());
  if (recording->ids_start_with_benchmark && !keeps_benchmark) {
    for (Index index = 0; index < positions.size(); ++index)
      positions[index] = ids.intern(recording->bare_id(index));
    return positions;
  }
  if (ids.size() == 0 && task.empty()) {
    ids = recording->questions;
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
  }
  const std::string prefix = task.empty() ? "" : task + "/";
  std::ranges::transform(recording->questions.all(), positions.begin(),
                         [&](const std::string& id) { return ids.intern(prefix + id); });
  return positions;
}

/// Unpaired runs may each number their questions from 1. If each has files of its own, such ids get
/// its name, so that no question takes a namesake's tags or cluster.
void tell_namesakes_apart(std::span<const FoundRun> runs, Names& ids, QuestionSet& set) {
  std::map<const Recording*, const FoundRun*> owners;
  std::vector<const FoundRun*> asked_of(ids.size());
  bool are_shared = false;
  for (const FoundRun& run : runs) {
    for (const Piece& piece : run.pieces) {
      if (owners.try_emplace(piece.recording.get(), &run).first->second != &run) return;
      for (const Index question : set.positions.at(piece.recording.get())) {
        const FoundRun* earlier = std::exchange(asked_of[question], &run);
        are_shared = are_shared || (earlier != nullptr && earlier != &run);
      }
    }
  }
  if (!are_shared) return;
  Names own;
  for (auto& [recording, positions] : set.positions) {
    for (Index& position : positions)
      position = own.intern(formatted("{} ({})", ids[position], owners.at(recording)->name));
  }
  ids = std::move(own);
}

/// Renumbers the ids in natural order, so that no result depends on the order of rows or files.
[[gnu::noinline]] void sort_questions(Names& ids, QuestionSet& set) {
  if (std::ranges::is_sorted(ids.all(), natural_less)) return;
  const std::vector<Index> moved_to = ids.sort();
  for (auto& [recording, positions] : set.positions) {
    for (Index& position : positions) position = moved_to[position];
  }
}

void set_cluster(Scores& scores, Index question, std::string_view name) {
  scores.clusters.of.resize(scores.questions.size(), none);
  scores.clusters.of[question] = scores.clusters.names.intern(name);
}

[[gnu::noinline]] void add_declared_clusters(const Members& members, const QuestionSet& set,
                                             Scores& scores) {
  for (const auto& [recording, task, own_task] : members.all) {
    for (Index index = 0; index < recording->traits.size(); ++index) {
      const QuestionTraits& traits = recording->traits[index];
      if (traits.cluster == none) continue;
      const Index question = set.positions.at(recording)[index];
      const std::string_view name = recording->labels[traits.cluster];
      if (const auto known = scores.clusters.name_of(question); !known.empty() && known != name) {
        recording->refuse_at(traits.line, "two_clusters",
                             two_clusters_message(scores.questions[question], known, name));
      }
      set_cluster(scores, question, name);
      scores.clusters.declared = true;
    }
  }
}

/// Makes clusters of what the questions were drawn from, unless each has a source of its own.
void add_sources(const Members& members, const QuestionSet& set, Scores& scores) {
  for (const auto& [recording, task, own_task] : members.all) {
    for (Index index = 0; recording->clusters_are_sources && index < recording->traits.size();
         ++index) {
      const Index source = recording->traits[index].inferred_cluster;
      if (source == none) continue;
      set_cluster(scores, set.positions.at(recording)[index],
                  (task.empty() ? "" : task + "/") + std::string(recording->labels[source]));
      scores.clusters.noun = recording->inferred_cluster_noun;
    }
  }
  std::vector<Index> of = scores.clusters.of;
  std::erase(of, none);
  scores.clusters.are_sources = std::set(of.begin(), of.end()).size() < of.size();
  if (!scores.clusters.are_sources) scores.clusters = {};
}

[[gnu::noinline]] void add_inferred_clusters(const Members& members, const QuestionSet& set,
                                             Scores& scores) {
  for (const auto& [recording, task, own_task] : members.all) {
    const std::vector<Index>& positions = set.positions.at(recording);
    for (Index index = 0; index < positions.size(); ++index) {
      const Index own =
          index < recording->traits.size() ? recording->traits[index].inferred_cluster : none;
      if (members.has_several_tasks && !task.empty()) {
        set_cluster(scores, positions[index], task);
        scores.clusters.noun = "task";
      } else if (own != none && !recording->clusters_are_sources) {
        set_cluster(scores, positions[index], recording->labels[own]);
        scores.clusters.noun = recording->inferred_cluster_noun;
      }
    }
  }
}

/// Makes repositories the clusters, if every named question is shaped like SWE-bench's.
[[gnu::noinline]] void add_repositories(Scores& scores, const Extent& extent) {
  const auto named = std::span(scores.questions.all()).first(scores.named);
  if (named.empty() && scores.total.benchmark.empty()) return;
  if (std::ranges::any_of(named, [](const auto& id) { return repository_of(id).empty(); })) return;
  scores.clusters = {.names = {}, .of = {}, .noun = "repository"};
  Index question = 0;
  for (const std::string& id : named) set_cluster(scores, question++, repository_of(id));
  for (const auto& [repository, count] : extent.unnamed) {
    for (std::size_t i = 0; i < count && !repository.empty(); ++i) {
      set_cluster(scores, question++, repository);
    }
  }
}

/// A table that has several columns of tags puts the column's name in front of each.
Tag tag_from(const Recording& recording, std::string_view name) {
  Tag tag{.name = std::string(name), .column = "tag", .value = std::string(name)};
  for (const auto& [role, columns] : recording.columns.roles) {
    if (role != "tag") continue;
    if (!columns.contains(',')) tag.column = columns;
    for (const std::string_view column : split(columns, ',')) {
      if (!columns.contains(',') || !name.starts_with(formatted("{}: ", column))) continue;
      tag.column = column;
      tag.value = name.substr(column.size() + 2);
    }
  }
  return tag;
}

[[gnu::noinline]] void add_tags(const Members& members, const QuestionSet& set, Scores& scores) {
  Names names;
  const auto add = [&](const Recording& file, std::string_view name, Index question) {
    const Index tag = names.intern(name);
    if (tag == scores.tags.size()) scores.tags.push_back(tag_from(file, name));
    scores.tags[tag].questions.push_back(question);
    return tag;
  };
  std::vector<std::uint64_t> fingerprints;  // of each question's tags, in the first file with any
  for (const auto& [recording, task, own_task] : members.all) {
    const std::vector<Index>& positions = set.positions.at(recording);
    for (Index index = 0; index < recording->traits.size(); ++index) {
      std::uint64_t own = 0;
      for (const Index tag : recording->traits[index].tags)
        own += Random(add(*recording, recording->labels[tag], positions[index])).bits();
      if (own == 0 || members.all.size() == 1) continue;
      fingerprints.resize(scores.questions.size());
      const std::uint64_t first = std::exchange(fingerprints[positions[index]], own);
      scores.tags_differ |= first != 0 && first != own;
    }
    if (!members.has_several_tasks || task.empty()) continue;
    for (const Index question : positions)
      scores.tags[add(*recording, task, question)].column = "benchmark";
  }
  if (scores.tags_differ)
    scores.notes.push_back({"tags_differ",
                            "The files tag some questions differently, so the tags may describe "
                            "the answers. They are not searched for where a change lies."});
  for (Tag& tag : scores.tags) {
    std::ranges::sort(tag.questions);
    tag.questions.erase(std::ranges::unique(tag.questions).begin(), tag.questions.end());
  }
  std::ranges::sort(scores.tags, natural_less, &Tag::name);
}

void add_placeholders(Scores& scores, const Extent& extent) {
  scores.named = scores.questions.size();
  for (const auto& [repository, count] : extent.unnamed) {
    if (scores.questions.size() + count > limits::questions) {
      refuse_option("total",
                    formatted("The total is above the limit of {}.", whole(limits::questions)),
                    "too_large");
    }
    const std::size_t end = scores.questions.size() + count;
    for (std::size_t number = 1; scores.questions.size() < end; ++number) {
      scores.questions.intern(formatted("{}{} {})", placeholder_prefix,
                                        repository.empty() ? "task" : repository, number));
    }
  }
}

}  // namespace

RecordingPtr read_task_list(RecordingCache& recordings, const SourcePtr& source) {
  RecordingPtr tasks = recordings.recording(source, {});
  if (tasks->questions.size() == 0) {
    tasks->refuse_at(0, "empty", "A list of tasks must name at least one.");
  }
  return tasks;
}

void check_among(const std::vector<std::string>& ids, const Recording& tasks,
                 std::span<const FoundRun> runs) {
  std::vector<std::string> strangers;
  for (const std::string& id : ids) {
    if (tasks.questions.find(id) == none) strangers.push_back(id);
  }
  if (strangers.empty()) return;
  const std::string_view near = nearest(strangers.front(), tasks.questions.all());
  refuse_id(runs, strangers.front(), "unknown_task",
            formatted("{} {} not among the {} in {}.{}", quote_some(strangers),
                      strangers.size() == 1 ? "is" : "are", counted(tasks.questions.size(), "task"),
                      quote(file_name(tasks.file)),
                      near.empty() ? ""
                                   : formatted(" The nearest to {} is {}.",
                                               quote(strangers.front()), quote(near))));
}

QuestionSet find_questions(RecordingCache& recordings, std::span<const FoundRun> runs,
                           const ReadOptions& options, Scores& scores) {
  const Members members = members_of(runs);
  Names& ids = scores.questions;
  QuestionSet set;
  const bool restart = members.has_several_tasks || do_ids_restart(members.all);
  for (const Member& member : members.all)
    set.positions[member.recording] = add_ids(member, restart, ids);
  if (options.are_unpaired) tell_namesakes_apart(runs, ids, set);
  const auto add_listed = [&](const Recording& tasks) {
    for (const std::string& id : tasks.questions.all()) ids.intern(id);
  };
  for (const FoundRun& run : runs) {
    if (run.attempted) add_listed(*read_task_list(recordings, run.attempted));
  }
  if (options.tasks) {
    const RecordingPtr tasks = read_task_list(recordings, options.tasks);
    check_among(ids.all(), *tasks, runs);
    add_listed(*tasks);
  }
  sort_questions(ids, set);

  const Notes strays = options.are_unpaired ? Notes{} : check_stray_ids(runs, ids, set, options);
  const Extent extent = find_extent(ids, runs, options);
  set.total_is_known = extent.is_known;
  scores.total = extent.total;
  scores.notes = extent.notes;
  scores.notes.insert(scores.notes.end(), strays.begin(), strays.end());
  add_placeholders(scores, extent);
  add_declared_clusters(members, set, scores);
  if (!scores.clusters.declared) add_sources(members, set, scores);
  if (scores.clusters.of.empty()) {
    add_inferred_clusters(members, set, scores);
    if (!members.has_several_tasks) add_repositories(scores, extent);
  }
  add_tags(members, set, scores);
  add_benchmarks(members.all, members.has_several_tasks, set, scores);
  return set;
}

}  // namespace noisefloor
