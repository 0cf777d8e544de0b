#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include "read/assemble/benchmarks.hpp"
#include "read/assemble/shared_rows.hpp"
#include "read/assemble/steps.hpp"
#include "read/stated.hpp"

namespace noisefloor {
namespace {

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
}

class RunBuilder {
 public:
  RunBuilder(const FoundRun& found, const QuestionSet& set, const Scores& scores,
             const ReadOptions& options)
      : found_(found), set_(set), scores_(scores), options_(options) {
    run_.name = found.name;
    run_.numbered_name = found.numbered_name;
    run_.account.notes = found.notes;
  }

  Run build(const Recording* attempted) {
    for (const Piece& piece : found_.pieces) add_part(piece);
    run_.account.format = join(formats_, ", ");
    run_.account.metric = join(metrics_, "; ");
    if (std::ranges::any_of(found_.pieces, [](const Piece& it) { return it.run->is_total(); })) {
      apply_options_to_notes();
      const auto count = found_.pieces.front().run->count;
      if (!count || found_.pieces.size() > 1) {
        run_.results = totals_of(found_, options_, run_.account);
        return std::move(run_);
      }
      run_.results = *count;
      run_.account.questions = run_.account.answers = static_cast<std::size_t>(count->total);
      return std::move(run_);
    }
    find_unlisted(attempted);
    sort_answers();
    std::ranges::sort(answers_.blank);
    if (run_.account.answers > run_.account.questions) {
      check_repeats();
      infer_repeats(found_, answers_);
    }
    check_stated_scores();
    check_stated_groups();
    apply_options_to_notes();
    run_.results = std::move(answers_);
    return std::move(run_);
  }

 private:
  void add_part(const Piece& piece) {
    const Recording& recording = *piece.recording;
    Account& account = run_.account;
    add_once(formats_, recording.format);
    account.files.push_back(recording.file);
    if (piece.run->is_total()) {
      allow_if_incomplete(recording, piece.run->incomplete);
      account.columns = recording.columns;
      for (const Note& note : piece.run->notes) {
        if (said_.insert(note.message).second) account.notes.push_back(note);
      }
      return;
    }
    if (answers_.parts.size() == limits::files_per_run) {
      recording.refuse_at(
          0, "too_large",
          formatted("A run has more than {} files, the limit.", whole(limits::files_per_run)));
    }
    allow_if_incomplete(recording, piece.run->incomplete);
    const Measure& measure = choose_measure(piece, options_);
    allow_if_incomplete(recording, measure.incomplete);
    answers_.parts.push_back({piece.recording, &measure});
    const ExportFacts& exported = piece.run->exported;
    add_once(metrics_, exported.metric.value_or(measure.name()));
    for (const Index question : measure.unscored) {
      if (exported.never_run.contains(recording.questions[question])) continue;
      ++account.left_out;
      answers_.blank.push_back(set_.positions.at(&recording)[question]);
    }
    account.errored += std::ranges::count(measure.details, Status::errored, &RowDetail::status);
    account.timed_out += std::ranges::count(measure.details, Status::timed_out, &RowDetail::status);
    if (account.columns.roles.empty()) account.columns = recording.columns;
    if (recording.runs_are_columns && answers_.parts.size() == 1)
      account.columns.roles.emplace_back("score", piece.run->name);
    for (const Notes* notes : {&piece.run->notes, &exported.notes, &measure.notes}) {
      for (const Note& note : *notes) {
        if (said_.insert(note.message).second) account.notes.push_back(note);
      }
    }
  }

  void allow_if_incomplete(const Recording& recording, const std::string& reason) {
    if (reason.empty()) return;
    if (!options_.allow_incomplete) {
      refuse({.code = "incomplete_run",
              .message = reason + " What is left may not be a fair sample.",
              .file = recording.file,
              .choices = {{"allow_incomplete", "", "Use what is there"}}});
    }
    run_.account.complete = false;
    run_.account.notes.push_back({"incomplete_run", reason});
  }

  /// The failures that lists of passes leave unsaid, for each repeat that is such a list.
  void find_unlisted(const Recording* attempted) {
    const Index questions = scores_.questions.size();
    std::vector<bool> ran(questions, attempted == nullptr);
    if (attempted != nullptr) {
      for (const std::string& id : attempted->questions.all())
        ran[scores_.questions.find(id)] = true;
    }
    std::vector<std::string> outside;
    for (std::size_t first = 0, end = 0; first < answers_.parts.size(); first = end) {
      const Index failures = found_.pieces[first].run->unlisted_failures;
      while (end < answers_.parts.size() &&
             found_.pieces[end].repeat == found_.pieces[first].repeat)
        ++end;
      if (failures == 0 && attempted == nullptr) continue;
      std::vector<bool> listed(questions);
      for_each_row(first, end, [&](Index question, const Answer& /*answer*/, double /*score*/) {
        if (!ran[question] && !listed[question]) outside.emplace_back(scores_.questions[question]);
        listed[question] = true;
      });
      for (Index question = 0; question < questions; ++question) {
        if (!ran[question] || listed[question]) continue;
        unlisted_.insert(unlisted_.end(), failures,
                         {question, {none, static_cast<std::uint16_t>(first), Status::unlisted}});
      }
    }
    if (attempted != nullptr) {
      check_among(outside, *attempted, {&found_, 1});
      run_.account.attempted = Attempted::listed;
    } else if (needs_total(found_)) {
      run_.account.attempted = set_.total_is_known ? Attempted::assumed : Attempted::unknown;
    } else if (found_.pieces.front().run->exported.lists_passes) {
      run_.account.attempted = Attempted::assumed;
    }
  }

  void for_each_row(std::size_t first, std::size_t end, const auto& visit) const {
    for (std::size_t part = first; part < end; ++part) {
      const auto& [recording, measure] = answers_.parts[part];
      const std::span positions(set_.positions.at(recording.get()));
      const std::span rows(measure->rows);
      const std::span details(measure->details);
      for (Index row = 0; row < rows.size(); ++row) {
        const Status status = row < details.size() ? details[row].status : Status::scored;
        visit(positions[rows[row].question], Answer{row, static_cast<std::uint16_t>(part), status},
              rows[row].score);
      }
    }
  }

  /// A counting sort by question, which keeps the files' order within each.
  [[gnu::noinline]] void sort_answers() {
    const auto for_each_answer = [&](const auto& visit) {
      for_each_row(0, answers_.parts.size(), visit);
      for (const auto& [question, answer] : unlisted_) visit(question, answer, 0);
    };
    answers_.starts.assign(scores_.questions.size() + 2, 0);
    const std::span starts(answers_.starts);
    std::size_t answered = 0;
    for_each_answer([&](Index question, const Answer& /*answer*/, double /*score*/) {
      answered += starts[question + 2]++ == 0 ? 1 : 0;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    answers_.all.resize(starts.back());
    answers_.scores.resize(starts.back());
    const std::span answers(answers_.all);
    const std::span scores(answers_.scores);
    for_each_answer([&](Index question, const Answer& answer, double score) {
      scores[starts[question + 1]] = score;
      answers[starts[question + 1]++] = answer;
    });
    answers_.starts.pop_back();
    run_.account.questions = answered;
    run_.account.answers = answers.size();
  }

  void check_repeats() {
    bool has_unlabelled = false;
    std::vector<std::tuple<std::size_t, std::string_view, std::string_view, const Answer*>> samples;
    for (Index question = 0; question < scores_.questions.size(); ++question) {
      if (answers_.to(question).size() < 2) continue;
      samples.clear();
      for (const Answer& answer : answers_.to(question)) {
        if (answer.row == none) continue;
        const Names& labels = answers_.recording_of(answer).labels;
        const RowDetail detail = answers_.detail_of(answer);
        samples.emplace_back(found_.pieces[answer.part].repeat, labels[detail.judge],
                             labels[detail.sample], &answer);
      }
      std::ranges::sort(samples);
      for (std::size_t i = 1; i < samples.size(); ++i) {
        const auto [repeat, judge, sample, answer] = samples[i];
        const auto [earlier_repeat, earlier_judge, earlier_sample, earlier] = samples[i - 1];
        if (repeat != earlier_repeat || judge != earlier_judge) continue;
        // Without sample numbers, one file's repeated rows are repeats; a second file's are a copy.
        const bool may_repeat =
            answer->part == earlier->part && options_.columns.same_id != SameId::refuse;
        if (earlier_sample.empty() ? !may_repeat : sample == earlier_sample)
          refuse_duplicate(question, *earlier, *answer, sample);
        has_unlabelled = has_unlabelled || earlier_sample.empty();
      }
    }
    if (has_unlabelled && !options_.columns.same_id) {
      run_.account.notes.push_back(
          {"repeats_assumed",
           "Some questions have several rows and no sample number. Those rows "
           "are taken as repeats, and averaged."});
    }
  }

  [[noreturn]] void refuse_duplicate(Index question, const Answer& first, const Answer& second,
                                     std::string_view sample) const {
    const bool one_file = first.part == second.part;
    std::vector<Choice> choices;
    if (one_file && std::ranges::contains(answers_.recording_of(second).options_used, "same_id")) {
      choices.push_back(last_row_counts());
      if (sample.empty()) choices.push_back(rows_are_repeats());
    }
    refuse({.code = "duplicate_answer",
            .message = formatted("{} answers {} twice{}: also on line {}{}. Remove one{}.",
                                 quote(run_.name), quote(scores_.questions[question]),
                                 sample.empty() ? "" : " as sample " + quote(sample),
                                 answers_.line_of(first),
                                 one_file ? "" : " of " + quote(answers_.file_of(first)),
                                 one_file ? "" : ", or give the files as repeats"),
            .file = answers_.recording_of(second).file,
            .line = answers_.line_of(second),
            .choices = std::move(choices),
            .hint = one_file ? "" : "NAME=PATH,PATH"});
  }

  void check_stated_scores() {
    if (run_.account.attempted == Attempted::unknown) return;
    for (std::size_t part = 0; part < answers_.parts.size(); ++part) {
      const auto stated = answers_.parts[part].measure->stated;
      if (!stated) continue;
      if (answers_.parts.size() == 1) run_.account.stated_score = stated->value;
      const double found = mean_of_part(part);
      if (std::abs(found - stated->value) <= stated->tolerance * std::max(1.0, std::abs(found)))
        continue;
      run_.account.notes.push_back(
          score_mismatch(*answers_.parts[part].recording, stated->value, found));
    }
  }

  /// A group's score bears only on a run that has all of its tasks.
  void check_stated_groups() {
    std::set<std::string_view> tasks;
    for (const Piece& piece : found_.pieces) tasks.insert(piece.recording->task);
    const auto is_read = [&](const std::string& task) { return tasks.contains(task); };
    std::set<std::string_view> seen;
    for (const Piece& piece : found_.pieces) {
      const auto& group = piece.recording->unexplained_group;
      if (!group || !seen.insert(group->name).second || !std::ranges::all_of(group->tasks, is_read))
        continue;
      run_.account.notes.push_back(
          {"stated_score_mismatch",
           formatted("The harness states a score for the group {} that is not the average of its "
                     "tasks, by size or equally.",
                     quote(group->name))});
    }
  }

  /// A reader raises its doubts without knowing what the user has said.
  void apply_options_to_notes() {
    std::erase_if(run_.account.notes, [&](const Note& note) {
      return options_.lower_is_better && note.code == "direction_unstated";
    });
    settle_mismatches(run_.account.notes, options_.ignore_conflicts);
  }

  /// The mean of question means, over one file's answers.
  [[nodiscard]] double mean_of_part(std::size_t part) const {
    if (const auto& [recording, measure] = answers_.parts[part];
        measure->formula >= Formula::ratio) {
      Count sums{0, 0};
      for (std::size_t row = 0; row < measure->rows.size(); ++row) {
        const double weight =
            recording->extras.at(AnswerColumn::weight, measure->detail(row).extras);
        sums = {sums.passed + (weight * measure->rows[row].score), sums.total + weight};
      }
      return measure->formula == Formula::perplexity ? std::exp(sums.rate()) : sums.rate();
    }
    ankerl::unordered_dense::map<Index, Count> by_question;
    const auto add = [&](Index question, const Answer& answer, double score) {
      if (answer.part != part) return;
      by_question[question].passed += score;
      by_question[question].total += 1;
    };
    for_each_row(part, part + 1, add);
    for (const auto& [question, answer] : unlisted_) add(question, answer, 0);
    double sum = 0;
    for (const auto& [question, count] : by_question) sum += count.rate();
    return sum / static_cast<double>(std::max<std::size_t>(1, by_question.size()));
  }

  const FoundRun& found_;
  const QuestionSet& set_;
  const Scores& scores_;
  const ReadOptions& options_;
  Run run_;
  Answers answers_;
  std::set<std::string> said_;  ///< as every file of a run may say the same
  std::vector<std::string> formats_;
  std::vector<std::string> metrics_;
  std::vector<std::pair<Index, Answer>> unlisted_;
};

}  // namespace

Run build_run(RecordingCache& recordings, const FoundRun& found, const QuestionSet& set,
              const Scores& scores, const ReadOptions& options) {
  const RecordingPtr attempted =
      found.attempted ? read_task_list(recordings, found.attempted) : nullptr;
  ReadOptions own = options;
  for (const auto& [option, value] : found.facets) own.facets[option] = value;
  return RunBuilder(found, set, scores, own).build(attempted.get());
}

}  // namespace noisefloor
