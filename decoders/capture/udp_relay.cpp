#include "decoders/capture/udp_relay.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/signal_set.hpp>
#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <map>

#include "decoders/capture/pcap_writer.h"
#include "decoders/io/text.h"

namespace acreplay::inline capture {
namespace {

namespace asio = boost::asio;
using asio::ip::udp;

Endpoint from_asio(const udp::endpoint& end) {
  return {ipv4_address(end.address().to_v4().to_bytes()), end.port()};
}

udp::endpoint to_asio(const Endpoint& end, int ports_further = 0) {
  asio::ip::address_v4::bytes_type parts;
  std::ranges::copy(std::span(end.address).subspan(kIpv4At), parts.begin());
  return {asio::ip::address_v4(parts), static_cast<std::uint16_t>(end.port + ports_further)};
}

bool is_this_machine(const udp::endpoint& end) {
  return end.address().is_loopback() || end.address().is_unspecified();
}

}  // namespace

Endpoint find_endpoint(const std::string& text, const std::string& where, const std::string& usual_host) {
  const std::size_t colon = text.rfind(':');
  const std::string host = colon == std::string::npos ? usual_host : std::string(trim(text.substr(0, colon)));
  const std::optional<std::uint32_t> port = parse_u32(trim(std::string_view(text).substr(colon + 1)));
  if (host.empty() || !port)
    throw InputError(where, in_quotes(text) + " is not HOST:PORT", "write it as 127.0.0.1:9000");
  if (*port > 65534 || (*port == 0 && usual_host.empty()))
    throw InputError(where, fmt::format("there are no ports {} and {}", *port, *port + 1ULL),
                     "give the first of the two, as 9000");
  asio::io_context context;
  boost::system::error_code error;
  const auto found =
      udp::resolver(context).resolve(udp::v4(), host, "0", udp::resolver::numeric_service, error);
  if (error || found.empty())
    throw InputError(where, in_quotes(host) + " has no IPv4 address", "check the name, or give the address");
  return {from_asio(found.begin()->endpoint()).address, static_cast<std::uint16_t>(*port)};
}

class UdpRelay::Sockets {
 public:
  Sockets(const Endpoint& listen, const Endpoint& server) : server_(server) {
    constexpr int kMostTries = 50;
    boost::system::error_code error = bind_both(listen);
    for (int tries = 1; error && listen.port == 0 && tries < kMostTries; ++tries) error = bind_both(listen);
    if (error) {
      throw InputError(
          "--listen",
          fmt::format("cannot listen on {} and the port after it: {}", listen.text(), error.message()),
          "choose other ports with --listen PORT");
    }
    const udp::endpoint own = doors_[0]->socket.local_endpoint(), theirs = to_asio(server);
    if ((own.address() == theirs.address() || (is_this_machine(own) && is_this_machine(theirs))) &&
        std::abs(own.port() - theirs.port()) <= 1) {
      throw InputError("--listen",
                       fmt::format("{} would take one of the server's own two ports", from_asio(own).text()),
                       "choose other ports with --listen PORT");
    }
  }

  Endpoint listening_at() const { return from_asio(doors_[0]->socket.local_endpoint()); }

  void run(std::function<void(const Datagram&)> see) {
    see_ = std::move(see);
    signals_.async_wait([this](const auto&... /*signal*/) { context_.stop(); });
    for (const int which : {0, 1}) {
      receive(door(which), [this, which](const udp::endpoint& client, Bytes payload) {
        from_client(which, client, payload);
      });
    }
    context_.run();
  }

 private:
  struct Port {
    Port(asio::io_context& context, const udp::endpoint& at) : socket(context, at) {}

    udp::socket socket;
    udp::endpoint sender;
    std::int64_t last_heard_us = 0;
    std::array<std::uint8_t, kLargestOverIpv4> bytes;
  };
  using SharedPort = std::shared_ptr<Port>;

  const SharedPort& door(int which) const { return doors_[static_cast<std::size_t>(which)]; }

  // Throws boost::system::system_error.
  SharedPort open_port(const udp::endpoint& at) {
    constexpr int kRoomForBursts = 4 << 20;
    SharedPort port = std::make_shared<Port>(context_, at);
    port->socket.set_option(udp::socket::receive_buffer_size(kRoomForBursts));
    return port;
  }

  boost::system::error_code bind_both(const Endpoint& listen) try {
    doors_[0] = open_port(to_asio(listen));
    if (listening_at().port == 65535) return asio::error::address_in_use;
    doors_[1] = open_port(to_asio(listening_at(), 1));
    return {};
  } catch (const boost::system::system_error& failure) {
    return failure.code();
  }

  // An error is that of one datagram: Windows reports so that an earlier one found nobody listening.
  template <class Take>
  void receive(const SharedPort& port, const Take& take) {
    port->socket.async_receive_from(
        asio::buffer(port->bytes), port->sender,
        [this, port, take](const boost::system::error_code& error, std::size_t size) {
          if (!port->socket.is_open()) return;
          if (!error) take(port->sender, Bytes(port->bytes).first(size));
          receive(port, take);
        });
  }

  void pass_on(const Datagram& datagram, udp::socket& through, const udp::endpoint& to) {
    see_(datagram);
    boost::system::error_code ignored;  // As on any network, it is then lost.
    through.send_to(asio::buffer(datagram.payload.data(), datagram.payload.size()), to, 0, ignored);
  }

  void from_client(int which, const udp::endpoint& client, Bytes payload) {
    Port& own = port_for(client);
    own.last_heard_us = now_us();
    const udp::endpoint server = to_asio(server_, which);
    pass_on({0, own.last_heard_us, from_asio(client), from_asio(server), payload}, own.socket, server);
  }

  void from_server(const udp::endpoint& client, const udp::endpoint& sender, Bytes payload) {
    const udp::endpoint server = to_asio(server_);
    const int which = sender.port() - server.port();
    const bool is_server =
        sender.address() == server.address() || (is_this_machine(sender) && is_this_machine(server));
    if (is_server && (which == 0 || which == 1))
      pass_on({0, now_us(), from_asio(to_asio(server_, which)), from_asio(client), payload},
              door(which)->socket, client);
  }

  // The server knows a client by its address, so each has one port of its own, for both of the server's.
  Port& port_for(const udp::endpoint& client) try {
    if (const auto known = clients_.find(client); known != clients_.end()) return *known->second;
    if (clients_.size() == kMostClients) {
      const auto quietest =
          std::ranges::min_element(clients_, {}, [](const auto& each) { return each.second->last_heard_us; });
      clients_.extract(quietest).mapped()->socket.close();
    }
    const auto own =
        is_this_machine(to_asio(server_)) ? asio::ip::address_v4::loopback() : asio::ip::address_v4::any();
    const SharedPort port = open_port({own, 0});
    receive(port, [this, client](const udp::endpoint& sender, Bytes payload) {
      from_server(client, sender, payload);
    });
    return *(clients_[client] = port);
  } catch (const boost::system::system_error& failure) {
    throw InputError("--server", "cannot open a port towards it: " + failure.code().message(),
                     "close some programs, and try again");
  }

  // It does not leap when the system's clock is set.
  std::int64_t now_us() const {
    const auto now = started_.time_since_epoch() + (std::chrono::steady_clock::now() - started_steadily_);
    return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
  }

  asio::io_context context_{1};
  asio::signal_set signals_{context_, SIGINT, SIGTERM};
  Endpoint server_;
  std::array<SharedPort, 2> doors_;
  std::map<udp::endpoint, SharedPort> clients_;
  std::function<void(const Datagram&)> see_;
  std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
  std::chrono::steady_clock::time_point started_steadily_ = std::chrono::steady_clock::now();
};

UdpRelay::UdpRelay(const Endpoint& listen, const Endpoint& server)
    : sockets_(std::make_unique<Sockets>(listen, server)) {}
UdpRelay::~UdpRelay() = default;

Endpoint UdpRelay::listening_at() const { return sockets_->listening_at(); }
void UdpRelay::run(std::function<void(const Datagram&)> see) { sockets_->run(std::move(see)); }

}  // namespace acreplay::inline capture
