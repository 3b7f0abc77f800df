#include "cli/interrupts.hpp"

#include <pthread.h>

#include <csignal>
#include <system_error>
#include <thread>

#include "asset/io/temporary_files.hpp"

namespace anima::cli {
namespace {

/// Unlike a signal handler, a thread may wait for a lock and walk a list.
void wait_and_leave(sigset_t signals) {
  int signal = 0;
  if (sigwait(&signals, &signal) != 0) return;
  detail::abandon_writes();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(signal);
}

}  // namespace

void clean_up_on_interrupt() {
  // A write past the file size limit then fails like one to a full disk, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
    // One that `nohup` or a shell has set to be ignored stays so.
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread(wait_and_leave, signals).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  }
}

}  // namespace anima::cli
