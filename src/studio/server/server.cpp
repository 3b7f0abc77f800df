#include "studio/server/server.hpp"

#include <httplib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/text.hpp"
#include "studio/server/routes.hpp"

namespace anima::studio {
namespace {

constexpr const char* loopback = "127.0.0.1";
/// Two texts at the limit of a file, with room for their escapes.
constexpr std::size_t max_body_bytes = 48U << 20U;
/// Each open page holds one while it waits for news.
constexpr std::size_t threads = 64;

/// Takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= unsigned(given[i] ^ secret[i]);
  return difference == 0;
}

/// The port is not compared, so that a forwarded one works. The name is what shows that a page
/// came from here, and not from a site whose own name has been pointed at this machine.
bool names_loopback(std::string_view host) {
  const std::string name = detail::to_lower(host.substr(0, host.find(':')));
  return name == loopback || name == "localhost";
}

std::optional<Reply> objection(const httplib::Request& request, std::string_view token) {
  const std::string host = request.get_header_value("Host");
  if (!names_loopback(host))
    return refusal(403, "the studio answers only as 127.0.0.1 or localhost");
  const bool foreign_origin =
      request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host;
  // A script or an audio element of another site sends no Origin, but does say where it is from.
  const bool foreign_use = request.path.starts_with("/api/") &&
                           request.get_header_value("Sec-Fetch-Site").ends_with("-site");
  if (foreign_origin || foreign_use) return refusal(403, "the studio answers only its own page");
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return refusal(405, "the studio takes only GET and POST");
  if (!same_secret(request.get_header_value("Anima-Token"), token)) {
    return refusal(
        403, "this page may only look; to edit, open the address that `anima studio` printed");
  }
  // The library's own limit does not cover a body that is chunked or compressed.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    return refusal(411, "a request must state its length, and not be encoded");
  }
  return std::nullopt;
}

void send(httplib::Response& response, const Reply& reply) {
  response.status = reply.status;
  if (reply.version) response.set_header("Anima-News-Version", std::to_string(*reply.version));
  response.set_content(reply.body, reply.type);
}

/// Safari plays a sound only from a server that answers a range. Several ranges get the whole.
void send_range(httplib::Response& response, Reply reply, const httplib::Ranges& ranges) {
  response.set_header("Accept-Ranges", "bytes");
  if (ranges.size() != 1 || reply.status != 200) return send(response, reply);
  const auto size = static_cast<ssize_t>(reply.body.size());
  // A bound that was left out is -1. With no first byte, the second counts back from the end.
  const auto [from, to] = ranges.front();
  const ssize_t first = from >= 0 ? from : std::max<ssize_t>(size - to, 0);
  const ssize_t last = from >= 0 && to >= 0 ? std::min(to, size - 1) : size - 1;
  const std::string whole = '/' + std::to_string(size);
  if (first > last) {
    response.set_header("Content-Range", "bytes *" + whole);
    return send(response, refusal(416, "the range lies past the end"));
  }
  response.set_header("Content-Range",
                      "bytes " + std::to_string(first) + '-' + std::to_string(last) + whole);
  reply.body = reply.body.substr(static_cast<std::size_t>(first),
                                 static_cast<std::size_t>(last - first + 1));
  reply.status = 206;
  send(response, reply);
}

/// The library would compress with Brotli at its slowest, which takes far longer than loopback does
/// to carry the bytes. It owns the request, and has no other switch for that or for ranges,
/// which it does not hold to the body's size. This gives those that were asked for.
httplib::Ranges ask_for_plain_bytes(const httplib::Request& request) {
  auto& changeable = const_cast<httplib::Request&>(request);
  changeable.headers.erase("Accept-Encoding");
  return std::exchange(changeable.ranges, {});
}

}  // namespace

struct Server::State {
  explicit State(const std::optional<std::filesystem::path>& path) : studio(path) {}

  Studio studio;
  std::string token = random_hex(32);
  httplib::Server http;
  socket_t socket = INVALID_SOCKET;
};

Server::Server(const std::optional<std::filesystem::path>& path)
    : state_(std::make_unique<State>(path)) {
  httplib::Server& http = state_->http;
  http.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  http.set_tcp_nodelay(true);
  http.set_payload_max_length(max_body_bytes);
  // The unread body of a refused request must never be taken for the next request.
  http.set_keep_alive_max_count(1);
  // The library's default would let a second studio share the port.
  http.set_socket_options([this](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    state_->socket = socket;
  });
  http.set_default_headers(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});

  http.set_pre_routing_handler(
      [this](const httplib::Request& request, httplib::Response& response) {
        const std::optional<Reply> refused = objection(request, state_->token);
        if (!refused) return httplib::Server::HandlerResponse::Unhandled;
        ask_for_plain_bytes(request);
        send(response, *refused);
        return httplib::Server::HandlerResponse::Handled;
      });
  const auto handler = [this](const httplib::Request& request, httplib::Response& response) {
    const httplib::Ranges ranges = ask_for_plain_bytes(request);
    const Request accepted{request.method == "POST",
                           request.path,
                           {request.params.begin(), request.params.end()},
                           request.body};
    Reply reply = answer(state_->studio, accepted);
    if (reply.type == "audio/wav") return send_range(response, std::move(reply), ranges);
    send(response, reply);
  };
  // The pattern is matched recursively, so its length is bounded.
  constexpr const char* any_path = ".{0,200}";
  http.Get(any_path, handler).Post(any_path, handler);
}

Server::~Server() = default;

Result<std::string> Server::listen(int port) {
  httplib::Server& http = state_->http;
  errno = 0;
  const int bound =
      port == 0 ? http.bind_to_any_port(loopback) : (http.bind_to_port(loopback, port) ? port : -1);
  if (bound < 0) {
    const int code = errno;
    const std::string name = "port " + std::to_string(port);
    return Error(code == EADDRINUSE
                     ? name + " is in use"
                     : "cannot listen on " + name + ": " + std::generic_category().message(code));
  }
  // The library queues five connections, and a browser opens six at once.
  ::listen(state_->socket, SOMAXCONN);
  return "http://" + std::string(loopback) + ':' + std::to_string(bound) +
         "/?token=" + state_->token;
}

void Server::serve() { state_->http.listen_after_bind(); }

}  // namespace anima::studio
