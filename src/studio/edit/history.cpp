#include "studio/edit/history.hpp"

#include <utility>

namespace anima::studio {
namespace {

constexpr std::size_t most_bytes = 256'000'000;

/// A step's earlier drafts are mostly the later ones of other steps, and are not counted again.
std::size_t bytes_of(const History::Step& step) {
  std::size_t bytes = 0;
  for (const auto& [name, file] : step.files)
    bytes += 2 * file.before->text.size() + file.after->text.size();
  return bytes;
}

}  // namespace

void History::add(Step step) {
  if (step.files.empty()) return;
  undone_.clear();
  if (!step.gesture.empty() && !done_.empty() && done_.back().gesture == step.gesture) {
    for (const auto& [name, earlier] : done_.back().files) {
      step.files.try_emplace(name, earlier).first->second.before = earlier.before;
    }
    done_.pop_back();
  }
  std::erase_if(step.files,
                [](const auto& named) { return *named.second.before == *named.second.after; });
  if (!step.files.empty()) done_.push_back(std::move(step));

  std::size_t bytes = 0;
  for (const Step& each : done_) bytes += bytes_of(each);
  for (; bytes > most_bytes && done_.size() > 1; done_.pop_front())
    bytes -= bytes_of(done_.front());
}

void History::undo() {
  undone_.push_back(std::move(done_.back()));
  undone_.back().gesture.clear();
  done_.pop_back();
  if (!done_.empty()) done_.back().gesture.clear();
}

void History::redo() {
  done_.push_back(std::move(undone_.back()));
  undone_.pop_back();
}

}  // namespace anima::studio
