#include "model.hpp"

#include <algorithm>
#include <tuple>

namespace anima::testing {

/// Lists the events in order of place in the tree, lap by lap, and returns when the last lap ends.
int Model::unroll(const Plan& plan, int time, bool root, std::vector<Event>& events) {
  for (int lap = 0; lap < plan.laps; ++lap) {
    const int start = time;
    if (plan.kind == Plan::Kind::call) events.push_back({Event::Kind::call, time, &plan});
    if (plan.writes()) events.push_back({Event::Kind::start, time, &plan});
    time += plan.length * (plan.yoyo ? 2 : 1);
    if (plan.writes()) events.push_back({Event::Kind::end, time, &plan});
    for (const Plan& member : plan.members) {
      const int begin = plan.kind == Plan::Kind::sequence ? time : start;
      time = std::max(time, unroll(member, begin, false, events));
    }
  }
  if (root) events.push_back({Event::Kind::last, time, &plan});
  if (!root && plan.on_complete != 0) events.push_back({Event::Kind::callback, time, &plan});
  return time;
}

void Model::play(const Plan& plan, int on_cancel, bool kept) {
  Play made{.plan = &plan, .on_cancel = on_cancel, .kept = kept, .order = ++orders_};
  unroll(plan, 0, true, made.events);
  for (auto next = made.events.begin(); next != made.events.end(); ++next) {
    const auto sooner = [](const Event& a, const Event& b) { return a.time < b.time; };
    std::rotate(std::upper_bound(made.events.begin(), next, *next, sooner), next, next + 1);
  }
  plays_.push_back(made);
}

int Model::position(int play) const {
  return plays_[play].rushed ? *plays_[play].rushed : now_ - *plays_[play].began;
}

void Model::write(int target) {
  if (!writers_[target]) return;
  const auto [play, leaf, lap_start] = *writers_[target];
  const int into = position(play) - lap_start;
  const int along = into <= leaf->length ? into : 2 * leaf->length - into;
  const double t = leaf->length == 0 ? 1 : static_cast<double>(along) / leaf->length;
  for (const Ends& ends : plays_[play].ends) {
    if (ends.leaf == leaf)
      values[target] = static_cast<float>(ends.first * (1 - t) + ends.last * t);
  }
}

void Model::start_leaf(int play, const Event& event) {
  const Plan& leaf = *event.plan;
  Play& mine = plays_[play];
  if (mine.lost[leaf.target]) return;
  write(leaf.target);
  if (const std::optional<Writer>& other = writers_[leaf.target]; other && other->play != play) {
    const int end = other->lap_start + other->leaf->length * (other->leaf->yoyo ? 2 : 1);
    // One that is at its very end loses nothing.
    plays_[other->play].lost[leaf.target] = position(other->play) < end;
  }
  writers_[leaf.target] = Writer{play, &leaf, event.time};
  if (std::none_of(mine.ends.begin(), mine.ends.end(), [&](Ends e) { return e.leaf == &leaf; })) {
    const float found = values[leaf.target];
    using Kind = Plan::Kind;
    mine.ends.push_back({&leaf, leaf.kind == Kind::to || leaf.kind == Kind::by ? found : leaf.first,
                         leaf.kind == Kind::by     ? found + leaf.last
                         : leaf.kind == Kind::from ? found
                                                   : leaf.last});
  }
  write(leaf.target);
}

void Model::perform_next(int play) {
  const Event event = plays_[play].events[plays_[play].next++];
  if (plays_[play].rushed) plays_[play].rushed = event.time;
  if (event.kind == Event::Kind::start) return start_leaf(play, event);
  if (event.kind == Event::Kind::last) return end(play, event.plan->on_complete);
  if (event.kind == Event::Kind::end) {
    std::optional<Writer>& writer = writers_[event.plan->target];
    if (!writer || writer->play != play || writer->leaf != event.plan) return;
    write(event.plan->target);
    return writer.reset();
  }
  for (const int target : held_by(play)) write(target);
  listener_(event.kind == Event::Kind::callback ? event.plan->on_complete : event.plan->call, play);
}

void Model::update(int step) {
  const int end = now_ + step;
  for (Play& play : plays_) {
    if (!play.began) play.began = now_;
  }
  while (true) {
    std::optional<std::tuple<int, int, int>> first;
    for (int i = 0; i < static_cast<int>(plays_.size()); ++i) {
      const Play& play = plays_[i];
      if (play.ended || !play.began) continue;
      const std::tuple turn{*play.began + play.events[play.next].time, play.order, i};
      if (!first || turn < *first) first = turn;
    }
    if (!first || std::get<0>(*first) > end) break;
    now_ = std::get<0>(*first);
    perform_next(std::get<2>(*first));
  }
  now_ = end;
  for (int target = 0; target < target_count; ++target) write(target);
}

std::vector<int> Model::held_by(int play) const {
  std::vector<int> held;
  for (int target = 0; target < target_count; ++target) {
    if (writers_[target] && writers_[target]->play == play) held.push_back(target);
  }
  return held;
}

void Model::release(int play) {
  for (const int target : held_by(play)) writers_[target].reset();
}

void Model::end(int play, int name) {
  release(play);
  plays_[play].ended = true;
  const int order = plays_[play].order;
  if (name != 0) listener_(name, play);
  if (plays_[play].order == order && !plays_[play].kept) plays_[play].gone = true;
}

void Model::cancel(int play) {
  if (!plays_[play].ended) end(play, plays_[play].on_cancel);
}

void Model::finish(int play) {
  if (plays_[play].ended) return;
  for (const int target : held_by(play)) write(target);
  if (!plays_[play].rushed) plays_[play].rushed = 0;
  const int order = plays_[play].order;
  while (!plays_[play].ended && plays_[play].order == order) perform_next(play);
}

void Model::restart(int play) {
  Play& again = plays_[play];
  if (again.gone) return;
  release(play);
  again.lost = {};
  again.next = 0;
  again.order = ++orders_;
  again.began = again.rushed = std::nullopt;
  again.ended = false;
}

void Model::reset() {
  writers_ = {};
  for (Play& play : plays_) play.ended = play.gone = true;
}

std::size_t Model::count() const {
  return std::count_if(plays_.begin(), plays_.end(), [](const Play& play) { return !play.ended; });
}

}  // namespace anima::testing
