#include "node/udp.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>
#include <poll.h>

namespace antenna::node {

using boost::asio::ip::udp;

Endpoint endpointOf(std::string_view text, std::string_view option) {
    const std::size_t colon = text.rfind(':');
    const auto port =
        colon == std::string_view::npos || colon == 0 ? std::nullopt : parseUnsigned(text.substr(colon + 1));
    if (!port || *port > 0xFFFF) {
        throw InputError(
            fmt::format("{}: must be HOST:PORT, as in 127.0.0.1:4700, not {}", option, inQuotes(text)));
    }
    std::string host(text.substr(0, colon));
    std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
    boost::asio::io_context context;
    boost::system::error_code error;
    const auto found =
        udp::resolver(context).resolve(host, std::to_string(*port), udp::resolver::numeric_service, error);
    if (error) {
        throw InputError(
            fmt::format("{}: cannot find the host {}: {}", option, inQuotes(host), error.message()));
    }
    return found.begin()->endpoint();
}

UdpSocket::UdpSocket(boost::asio::io_context& context, const Endpoint& listen) try : socket(context, listen) {
    socket.non_blocking(true);
    socket.set_option(udp::socket::broadcast(true));
    socket.set_option(udp::socket::receive_buffer_size(1 << 22));
    // A controller must not keep the port from a node that starts again.
    fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
} catch (const boost::system::system_error& error) {
    throw InputError(fmt::format("cannot listen on {}:{}: {}", listen.address().to_string(), listen.port(),
                                 error.code().message()));
}

bool UdpSocket::send(Payload datagram, const Endpoint& to) {
    boost::system::error_code error;
    socket.send_to(boost::asio::buffer(datagram.data(), datagram.size()), to, 0, error);
    return !error;
}

std::optional<Payload> UdpSocket::receive(int patience) {
    if (pollfd wanted{socket.native_handle(), POLLIN, 0}; patience > 0) {
        poll(&wanted, 1, patience);
    }
    boost::system::error_code error;
    const std::size_t size = socket.receive(boost::asio::buffer(buffer_), 0, error);
    return error ? std::nullopt : std::optional(Payload(buffer_).first(size));
}

} // namespace antenna::node
