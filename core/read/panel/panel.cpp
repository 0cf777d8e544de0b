#include "read/panel/panel.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/assemble/gather.hpp"
#include "read/panel/steps.hpp"

namespace noisefloor {
namespace {

/// Each rating is held for every answer.
constexpr double most_ratings = limits::answers;

bool tells_answers_apart(const RaterFile& file, std::string RatedAnswer::* part) {
  return std::ranges::any_of(
      file.answers, [&](const RatedAnswer& it) { return it.*part != file.answers.front().*part; });
}

/// An answer is known by its question, and by its run and repeat if every file has those.
void place_answers(std::span<RaterFile> files, Panel& panel) {
  const auto is_in_id = [&](bool RaterFile::* has, std::string RatedAnswer::* part) {
    return std::ranges::all_of(files, has) && std::ranges::any_of(files, [&](const RaterFile& it) {
             return tells_answers_apart(it, part);
           });
  };
  const bool by_run = is_in_id(&RaterFile::has_runs, &RatedAnswer::run);
  const bool by_repeat = is_in_id(&RaterFile::has_repeats, &RatedAnswer::repeat);
  Names ids;
  std::vector<std::string> groups;
  for (RaterFile& file : files) {
    if (files.size() > 1 && !file.has_ids)
      refuse({.code = "missing_id",
              .message = "It has no column of ids, by which to match it with the other file.",
              .file = file.name,
              .options = {{"question_col"}}});
    if (by_repeat && file.is_export != files.front().is_export)
      refuse(
          {"no_raters",
           "Noisefloor numbers a question's answers in its own way. Import the judge's file, and "
           "give the export with this one.",
           file.name});
    for (RatedAnswer& answer : file.answers) {
      answer.place = ids.intern(formatted("{}{}{}", by_run ? answer.run + ": " : "",
                                          answer.question, by_repeat ? " #" + answer.repeat : ""));
      if (answer.place == panel.texts.size()) {
        groups.push_back("question " + answer.question);
        panel.texts.emplace_back();
      }
      if (!answer.cluster.empty()) groups[answer.place] = "cluster " + answer.cluster;
      for (const auto part : {&Evidence::question, &Evidence::answer}) {
        std::string& text = panel.texts[answer.place].*part;
        if (text.empty()) text = std::move(answer.text.*part);
      }
    }
  }
  panel.answers = ids.all();
  Names known;
  panel.group_of = mapped(groups, [&](const std::string& it) { return known.intern(it); });
}

}  // namespace

Panel read_panel(RecordingCache& recordings, std::span<const Input> inputs,
                 const PanelOptions& options) {
  Panel panel{.design = options.design};
  std::vector<RaterFile> files;
  for (const Input& input : inputs) {
    for (const Bundle& bundle : input.repeats) {
      for (const SourcePtr& source :
           files_to_read(recordings, bundle, options.columns, panel.notes).sources)
        files.push_back(read_rater_file(recordings, source, options));
    }
    if (input.repeats.size() == 1 && !input.repeats.front().is_folder)
      files.back().given_name = input.name;
  }
  if (options.labels) files.push_back(read_rater_file(recordings, options.labels, options));
  find_runs_among(files, options.labels != nullptr);
  choose_sides(files, options);
  place_answers(files, panel);
  double raters = 0;
  for (const RaterFile& file : files) {
    raters += static_cast<double>(file.raters.size());
    panel.design = agreed_design(panel.design, file.design);
  }
  if (raters * static_cast<double>(panel.answers.size()) > most_ratings)
    refuse({"too_large", over_limit(limits::answers, "raters by answers")});
  add_raters(files, options, panel);
  return panel;
}

}  // namespace noisefloor
