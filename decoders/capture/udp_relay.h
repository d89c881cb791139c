// Passes the game's datagrams between clients and one server, unchanged. The server has two ports side by
// side, so the relay has too. It is IPv4, as the game is.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "decoders/capture/datagram_reader.h"

namespace acreplay::inline capture {

// "HOST:PORT", or a port alone if there is a `usual_host`. Throws InputError, at `where`.
Endpoint find_endpoint(const std::string& text, const std::string& where, const std::string& usual_host = "");

class UdpRelay {
 public:
  // A further client takes the place of the one that has been silent longest.
  static constexpr std::size_t kMostClients = 250;

  // Binds `listen` and the port after it; for port 0, any two that are free. Throws InputError.
  UdpRelay(const Endpoint& listen, const Endpoint& server);
  ~UdpRelay();

  Endpoint listening_at() const;

  // Until Ctrl+C or SIGTERM. `see` gets each datagram before it is passed on, as if there were no relay:
  // between the client's address and the server's. What it throws ends the relay.
  void run(std::function<void(const Datagram&)> see);

 private:
  class Sockets;
  std::unique_ptr<Sockets> sockets_;
};

}  // namespace acreplay::inline capture
