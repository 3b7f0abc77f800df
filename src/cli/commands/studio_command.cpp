#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <memory>
#include <thread>

#include "cli/console.hpp"
#include "studio/server/server.hpp"

extern "C" char** environ;

namespace anima::cli {
namespace {

constexpr int usual_port = 7420;

struct StudioCall {
  std::optional<std::string> path;
  std::vector<std::string> libraries;
  std::optional<double> port;
  bool no_open = false;
};

void open_in_browser(std::string url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  const std::array<char*, 3> arguments{opener.data(), url.data(), nullptr};
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  for (const int stream : {0, 1, 2}) {
    posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
  }
  // The browser must not inherit the signals that this program keeps blocked.
  posix_spawnattr_t unblocked;
  posix_spawnattr_init(&unblocked);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&unblocked, &none);
  posix_spawnattr_setflags(&unblocked, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  int status = posix_spawnp(&child, opener.c_str(), &quiet, &unblocked, arguments.data(), environ);
  posix_spawnattr_destroy(&unblocked);
  posix_spawn_file_actions_destroy(&quiet);
  if (status == 0) waitpid(child, &status, 0);
  if (status != 0) tell("No browser could be started; open that address in one.");
}

Exit studio(const StudioCall& call) {
  const double port = call.port.value_or(usual_port);
  if (port < 0 || port > 65'535 || port != static_cast<int>(port)) {
    return wrong_call("--port takes a whole number from 0 to 65535");
  }
  std::vector<std::string> paths = call.libraries;
  if (call.path) paths.push_back(*call.path);
  if (paths.size() > 1) return wrong_call("the studio follows one file or folder");
  std::optional<std::filesystem::path> path;
  if (!paths.empty()) path = paths.front();
  if (std::error_code ignored; path && !std::filesystem::exists(*path, ignored)) {
    return fault("there is no file or folder called " + paths.front() + "; `anima new` makes one");
  }

  studio::Server server{path};
  Result<std::string> url = server.listen(static_cast<int>(port));
  if (!url && !call.port) {
    tell(url.error().message() + ", so another is taken");
    url = server.listen(0);
  }
  if (!url) return fault(url.error().message() + "; --port 0 picks a free one");
  print(*url + '\n');
  std::fflush(stdout);
  tell((path ? "Following " + paths.front() : "Showing the built-in library") +
       ". Ctrl+C ends it.");
  if (!call.no_open) std::thread(open_in_browser, *url).detach();
  server.serve();
  return fault("the studio's socket failed");
}

}  // namespace

Command studio_command() {
  const auto call = std::make_shared<StudioCall>();
  return {
      "studio",
      "Edit a library in the browser, and see each saved change at once",
      {"anima studio assets", "anima studio moth.toml --port 0 --no-open"},
      {
          {"path", &call->path, "PATH", "A TOML file or a folder; by default the built-in library"},
          {"-l,--library", &call->libraries, "PATH", "Another way to give the path"},
          {"--port", &call->port, "N", "On 127.0.0.1; by default 7420, and 0 picks a free one"},
          {"--no-open", &call->no_open, "", "Print the address, but start no browser"},
      },
      [call] { return studio(*call); }};
}

}  // namespace anima::cli
