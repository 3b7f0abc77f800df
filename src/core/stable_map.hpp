#pragma once

// A map whose values never move. All such maps with one kind of key share the code of one
// `std::map`, which is about 700 bytes for each type on a Cortex-M7.

#include <cstdint>
#include <forward_list>
#include <map>
#include <utility>

namespace anima::detail {

/// One or two addresses, or two numbers.
struct PairKey {
  PairKey(std::uintptr_t a, std::int64_t b) : first(a), second(b) {}
  PairKey(const void* a, const void* b = nullptr)
      : PairKey(reinterpret_cast<std::uintptr_t>(a), reinterpret_cast<std::intptr_t>(b)) {}

  friend bool operator<(const PairKey& a, const PairKey& b) {
    return a.first != b.first ? a.first < b.first : a.second < b.second;
  }

  std::uintptr_t first;
  std::int64_t second;
};

template <class Value, class Key = PairKey>
class StableMap {
 public:
  StableMap() = default;
  StableMap(const StableMap&) = delete;
  StableMap& operator=(const StableMap&) = delete;
  ~StableMap() = default;

  /// Null if it is not there.
  [[nodiscard]] Value* find(const Key& key) const {
    const auto found = places_.find(key);
    return found != places_.end() ? static_cast<Value*>(found->second) : nullptr;
  }

  /// The key's value, which is made from the arguments if it is not there yet.
  template <class... Arguments>
  Value& get(const Key& key, Arguments&&... arguments) {
    void*& place = places_[key];
    if (place == nullptr) place = &values_.emplace_front(std::forward<Arguments>(arguments)...);
    return *static_cast<Value*>(place);
  }

  template <class Test>
  void erase_if(Test test) {
    std::erase_if(places_,
                  [&](const auto& entry) { return test(*static_cast<Value*>(entry.second)); });
    values_.remove_if(test);
  }

 private:
  std::map<Key, void*> places_;
  std::forward_list<Value> values_;
};

}  // namespace anima::detail
