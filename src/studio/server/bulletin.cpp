#include "studio/server/bulletin.hpp"

#include "export/output/markup.hpp"
#include "studio/preview/subject.hpp"

namespace anima::studio {
namespace {

Json json_of(const Unsaved& unsaved) {
  Json edits = Json::array();
  for (const Edit& edit : unsaved.edits) {
    const auto* color = std::get_if<Color>(&edit.value);
    edits.push_back(
        {{"figure", edit.figure},
         {"field", edit.field},
         {"value", color ? Json(exports::hex_color(*color)) : Json(std::get<double>(edit.value))}});
  }
  return {{"file", unsaved.file}, {"stale", unsaved.stale}, {"edits", edits}};
}

}  // namespace

Json json_of(const detail::Diagnostic& diagnostic) {
  return {{"error", diagnostic.severity == detail::Severity::error},
          {"file", diagnostic.file},
          {"line", diagnostic.line},
          {"column", diagnostic.column},
          {"message", diagnostic.message},
          {"hint", diagnostic.hint},
          {"source", diagnostic.source_line},
          {"from", std::max(diagnostic.source_column - 1, 0)},
          {"length", diagnostic.length}};
}

void Bulletin::post(const std::shared_ptr<const detail::Loaded>& loaded,
                    const std::vector<Unsaved>& unsaved) {
  Json problems = Json::array();
  for (const detail::Diagnostic& diagnostic : loaded->diagnostics) {
    problems.push_back(json_of(diagnostic));
  }
  Json drafts = Json::array();
  for (const Unsaved& file : unsaved) drafts.push_back(json_of(file));

  const std::scoped_lock lock{mutex_};
  ++version_;
  post_topic("problems", std::move(problems));
  post_topic("drafts", std::move(drafts));
  if (loaded->ok && loaded != good_) {
    good_ = loaded;
    post_figures(loaded->listed);
    post_topic("load", version_);
  }
  posted_.notify_all();
}

void Bulletin::post_findings(Json findings) {
  const std::scoped_lock lock{mutex_};
  ++version_;
  post_topic("findings", std::move(findings));
  posted_.notify_all();
}

std::shared_ptr<const detail::Loaded> Bulletin::last_good() const {
  const std::scoped_lock lock{mutex_};
  return good_;
}

Json Bulletin::since(std::string_view run, std::uint64_t version,
                     std::chrono::milliseconds patience) const {
  if (run != run_) version = 0;
  std::unique_lock lock{mutex_};
  posted_.wait_for(lock, patience, [&] { return version_ != version; });
  Json changed = Json::array();
  Json removed = Json::array();
  for (const auto& [name, posted] : figures_) {
    if (posted.version <= version) continue;
    if (posted.figure) {
      changed.push_back(posted.entry);
    } else {
      removed.push_back(name);
    }
  }
  Json news{{"revision", data_revision}, {"run", run_}, {"version", version_}};
  news["figures"] = std::move(changed);
  news["removed"] = std::move(removed);
  for (const auto& [name, topic] : topics_) {
    if (topic.version > version) news[name] = topic.value;
  }
  return news;
}

void Bulletin::post_figures(const detail::Contents& contents) {
  const std::string stamp = run_ + '-' + std::to_string(version_);
  for (const auto& figure : contents.figures) {
    Posted& posted = figures_[figure->name];
    posted.listed = version_;
    if (posted.figure == figure) continue;
    posted = {figure, Subject{figure}.entry(), version_, version_};
    posted.entry["drawing"] = stamp;
    posted.entry["sound"] = figure->voice ? Json(stamp) : Json();
  }
  for (auto& [name, posted] : figures_) {
    if (posted.figure && posted.listed != version_) posted = {nullptr, Json(), version_, 0};
  }
}

void Bulletin::post_topic(const std::string& name, Json value) {
  Topic& topic = topics_[name];
  if (topic.value != value) topic = {std::move(value), version_};
}

}  // namespace anima::studio
