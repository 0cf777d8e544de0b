// Who is a judge, and who a person.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "read/panel/steps.hpp"

namespace noisefloor {
namespace {

const char* option_for(RaterSide side) {
  return side == RaterSide::judge ? "judge_col" : "label_col";
}

std::vector<std::string> names_of_raters(std::span<const RaterFile> files, const auto& condition) {
  std::vector<std::string> names;
  for (const RaterFile& file : files) {
    for (const FoundRater& rater : file.raters) {
      if (condition(rater)) names.push_back(rater.name);
    }
  }
  return names;
}

std::vector<std::string> names_on(RaterSide side, std::span<const RaterFile> files) {
  return names_of_raters(files, [&](const FoundRater& it) { return it.side == side; });
}

/// Of several files, a column called "score" or "judge" in each goes by its file's name.
void name_by_files(std::span<RaterFile> files, std::span<const std::string> named) {
  const auto all = names_of_raters(files, [](const FoundRater&) { return true; });
  for (RaterFile& file : files) {
    for (FoundRater& rater : file.raters) {
      const bool is_plain =
          names_only_a_rating(rater.name) && !std::ranges::contains(named, rater.name);
      rater.column = rater.name;
      if (files.size() == 1 || rater.is_in_each_file ||
          (!is_plain && std::ranges::count(all, rater.name) == 1))
        continue;
      const std::string owner =
          file.given_name.empty() ? std::string(file_stem(file.name)) : file.given_name;
      rater.name = file.raters.size() == 1 ? owner : formatted("{} {}", owner, rater.name);
    }
  }
}

void take_named(RaterSide side, std::span<const std::string> names, std::span<RaterFile> files) {
  const auto all = names_of_raters(files, [](const FoundRater&) { return true; });
  for (const std::string& name : names) {
    bool is_found = false;
    for (RaterFile& file : files) {
      for (FoundRater& rater : file.raters) {
        if ((rater.name != name && rater.column != name) ||
            (file.side != RaterSide::unknown && file.side != side && files.size() > 1 &&
             rater.name != name))
          continue;
        if (rater.is_named && rater.side != side)
          refuse_option(option_for(side),
                        formatted("{} cannot be both a judge and a person.", quote(name)));
        rater.side = side;
        rater.is_named = is_found = true;
      }
    }
    if (!is_found)
      refuse_option(option_for(side),
                    formatted("There is no column or rater {}. There are {}.", quote(name),
                              quote_some(all, 20)),
                    "unknown_column");
  }
  for (RaterFile& file : files) {
    if (!names.empty())
      std::erase_if(file.raters,
                    [&](const FoundRater& it) { return it.side == side && !it.is_named; });
  }
}

/// Gives a file's side to its raters, unless some of them are known to be of it.
void take_side_of(RaterFile& file, const PanelOptions& options) {
  const bool is_said = !(file.side == RaterSide::judge ? options.judges : options.people).empty();
  if (file.side == RaterSide::unknown || is_said) return;
  const bool has_some = std::ranges::contains(file.raters, file.side, &FoundRater::side);
  const bool is_labels = options.labels != nullptr;
  const auto is_plain = [](const FoundRater& it) { return names_only_a_rating(it.column); };
  const bool has_one_plain = std::ranges::count_if(file.raters, is_plain) == 1;
  for (FoundRater& rater : file.raters) {
    if (rater.side == RaterSide::unknown &&
        (rater.is_surely_a_rater || (is_labels && !has_some && !has_one_plain && !file.has_more) ||
         (!has_some && has_one_plain && is_plain(rater))))
      rater.side = file.side;
  }
}

[[noreturn]] void ask_who_is(RaterSide side, std::span<const RaterFile> files) {
  const auto is_open = [](const FoundRater& it) { return it.side == RaterSide::unknown; };
  const bool is_judge = side == RaterSide::judge;
  const auto open = names_of_raters(files, is_open);
  const bool has_other = !names_on(is_judge ? RaterSide::person : RaterSide::judge, files).empty();
  Problem problem{.code = "choose_column",
                  .message = formatted("Which of {} {}?", quote_some(open, 8),
                                       is_judge ? "are judges" : "are people's labels"),
                  .file = files.size() == 1 ? files.front().name : "",
                  .preview = files.front().first_rows};
  if (open.size() < (has_other ? 1 : 2)) {
    problem.code = "no_raters";
    problem.message =
        formatted("Nothing here is known to hold {}. Name its column{}.",
                  is_judge ? "a judge's verdicts" : "people's labels",
                  is_judge ? ", or the one that names each row's rater" : ", or give their file");
    problem.options = {{option_for(side)}, {is_judge ? "rater_col" : "labels"}};
    refuse(problem);
  }
  const auto offer = [&](const std::vector<std::string>& names, const std::string& label) {
    const std::string value = join(names, ",");
    if (!names.empty() && !std::ranges::contains(problem.choices, value, &Choice::value))
      problem.choices.push_back({option_for(side), value, label});
  };
  for (const RaterFile& file : files.size() > 1 ? files : files.first(0))
    offer(names_of_raters({&file, 1}, is_open), formatted("Those in {}", file_name(file.name)));
  if (has_other && open.size() > 1) offer(open, "All of them");
  for (const std::string& name : open) offer({name}, name);
  refuse(problem);
}

/// "human_tone" and "human_facts" are not two people, if "judge_tone" and "judge_facts" are there.
void ask_which_criterion(std::span<const RaterFile> files) {
  std::vector<Choice> choices;
  const auto is_of = [](RaterSide side, const std::string& criterion) {
    return [side, &criterion](const FoundRater& it) {
      return it.side == side && !it.is_named && criterion_in(it.column) == criterion;
    };
  };
  std::set<std::string> criteria;
  for (const RaterFile& file : files) {
    for (const FoundRater& rater : file.raters) criteria.insert(criterion_in(rater.column));
  }
  for (const std::string& criterion : criteria) {
    const std::string judges =
        join(names_of_raters(files, is_of(RaterSide::judge, criterion)), ",");
    const std::string people =
        join(names_of_raters(files, is_of(RaterSide::person, criterion)), ",");
    if (!judges.empty() && !people.empty())
      choices.push_back({"judge_col",
                         judges,
                         formatted("{} against {}", judges, people),
                         {{"label_col", people}}});
  }
  if (choices.size() < 2) return;
  refuse({.code = "choose_column",
          .message = "The judge and the people rated several things. Which is wanted?",
          .file = files.front().name,
          .choices = choices,
          .preview = files.front().first_rows});
}

}  // namespace

void choose_sides(std::span<RaterFile> files, const PanelOptions& options) {
  std::vector<std::string> named = options.judges;
  named.insert(named.end(), options.people.begin(), options.people.end());
  for (RaterFile& file : files) {
    if (files.size() > 1) file.side = side_by_name(file_stem(file.name));
    if (options.labels) file.side = &file == &files.back() ? RaterSide::person : RaterSide::judge;
    if (file.design) file.side = RaterSide::person;
  }
  name_by_files(files, named);
  take_named(RaterSide::judge, options.judges, files);
  take_named(RaterSide::person, options.people, files);
  for (RaterFile& file : files) take_side_of(file, options);
  ask_which_criterion(files);
  // Where one side is known, whoever surely rates is of the other. But people are never inferred
  // from a column's values, as it may be one more judge.
  const bool knows_people = !names_on(RaterSide::person, files).empty();
  const bool knows_judges = !names_on(RaterSide::judge, files).empty();
  for (RaterFile& file : files) {
    const auto open = std::ranges::count(file.raters, RaterSide::unknown, &FoundRater::side);
    for (FoundRater& rater : file.raters) {
      if (rater.side != RaterSide::unknown) continue;
      const bool is_only_other = open == 1 && !file.has_more;
      if (knows_people && options.judges.empty() &&
          (rater.is_surely_a_rater || (!knows_judges && is_only_other)))
        rater.side = RaterSide::judge;
      if (knows_judges && !knows_people &&
          (lowercase(rater.column) == "label" ||
           (rater.is_surely_a_rater && (!options.judges.empty() || files.size() > 1))))
        rater.side = RaterSide::person;
    }
  }
  for (const RaterSide side : {RaterSide::person, RaterSide::judge}) {
    if (names_on(side, files).empty()) ask_who_is(side, files);
  }
  for (RaterFile& file : files)
    std::erase_if(file.raters, [](const FoundRater& it) { return it.side == RaterSide::unknown; });
}

}  // namespace noisefloor
