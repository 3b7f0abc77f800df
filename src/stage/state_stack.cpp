#include <anima/stage/state_stack.hpp>

namespace anima {

StateStack::Call::Call(StateStack& stack, bool pass) : stack_(stack), pass_(pass) {
  ++stack_.depth_;
  if (pass_) stack_.in_pass_ = true;
}

StateStack::Call::~Call() {
  if (pass_) stack_.in_pass_ = false;
  if (stack_.depth_ == 1) {
    // A destructor may use the stack too, and so add to the list.
    for (std::size_t gone = 0; gone != stack_.left_.size();) stack_.left_[gone++].reset();
    stack_.left_.clear();
  }
  --stack_.depth_;
}

StateStack::~StateStack() { clear(); }

void StateStack::add(std::unique_ptr<detail::StateNode> node) {
  node->serial = next_serial_++;
  states_.push_back(std::move(node));
}

bool StateStack::pop() {
  if (empty()) return false;
  const Call call(*this);
  left_.push_back(std::move(states_.back()));
  states_.pop_back();
  left_.back()->popped();
  return true;
}

void StateStack::clear() {
  const Call call(*this);
  for (; !empty(); states_.pop_back()) left_.push_back(std::move(states_.back()));
}

template <class Run>
void StateStack::pass(bool (detail::StateNode::*transparent)() const, Run run) {
  if (in_pass_ || empty()) return;
  const Call call(*this, true);
  std::size_t at = size() - 1;
  while (at > 0 && (*states_[at].*transparent)()) --at;
  // States leave only from the top, so one that is still here has kept its place, and the first
  // newcomer ends the pass.
  const std::uint64_t first_newcomer = next_serial_;
  for (; at < size() && states_[at]->serial < first_newcomer; ++at) run(*states_[at]);
}

void StateStack::update(Time step) {
  pass(&detail::StateNode::transparent_update,
       [&](detail::StateNode& node) { node.update(*this, step); });
}

void StateStack::draw() {
  pass(&detail::StateNode::transparent_draw, [](detail::StateNode& node) { node.draw(); });
}

}  // namespace anima
