#pragma once

#include "node/letter.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

namespace antenna::node {

using Endpoint = boost::asio::ip::udp::endpoint;

/// From HOST:PORT. Throws InputError, which names `option`.
Endpoint endpointOf(std::string_view text, std::string_view option);

/// A socket that never blocks.
class UdpSocket {
public:
    /// Throws InputError if it cannot listen there.
    UdpSocket(boost::asio::io_context& context, const Endpoint& listen);

    /// Returns whether the system took it.
    bool send(Payload datagram, const Endpoint& to);
    /// The next datagram, if one comes within so many milliseconds. It holds until the next call.
    std::optional<Payload> receive(int patience = 0);

    boost::asio::ip::udp::socket socket;

private:
    Bytes buffer_ = Bytes(1 << 16);
};

} // namespace antenna::node
