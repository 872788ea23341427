#include "node/letter.hpp"

#include "core/base/error.hpp"
#include "core/strategy/wire.hpp"

#include <nlohmann/json.hpp>
#include <sodium.h>

#include <cstring>

namespace antenna::node {
namespace {

/// Its payload is the size that was counted, a byte that says whether the rest is bytes or JSON, a byte for
/// the length of the type's name, that name, and the rest.
const MessageType controllersType{"controller"};
constexpr std::size_t controllersHead = 6;

/// Keeps what is posted, under the header of another message.
struct Rewrapper final : Radio {
    explicit Rewrapper(const Message& original) : header(original) {}

    double allowance() const override { return HUGE_VAL; }
    double depth() const override { return HUGE_VAL; }
    ChannelState channel() const override { return {}; }

    Payload post(Message message) override {
        header.type = message.type;
        header.payload = message.payload;
        letter.emplace(header);
        return {};
    }

    Message header;
    std::optional<Letter> letter;
};

} // namespace

Bytes LetterCodec::encode(const Message& message) {
    if (!external::isControllers(*message.type)) {
        return wire::encode(message);
    }
    const external::Outgoing content = external::contentOf(message);
    std::string payload(controllersHead, '\0');
    std::memcpy(payload.data(), &content.bytes, sizeof content.bytes);
    payload[4] = content.isData ? 1 : 0;
    payload[5] = static_cast<char>(content.type.size());
    payload += content.type;
    if (content.isData) {
        std::ranges::copy(itemsOf<char>(bytesOfBase64(content.payload.substr(1, content.payload.size() - 2))),
                          std::back_inserter(payload));
    } else {
        payload += content.payload;
    }
    Message wrapped = message;
    wrapped.type = &controllersType;
    wrapped.payload = std::as_bytes(std::span(payload));
    return wire::encode(wrapped);
}

std::optional<Letter> LetterCodec::decode(Payload bytes) {
    const auto message = wire::decode(bytes, types_, limits::ticks);
    return !message                       ? std::nullopt
           : message->is(controllersType) ? decodeControllers(*message)
                                          : Letter(*message);
}

std::optional<Letter> LetterCodec::decodeControllers(const Message& wrapped) {
    const std::string_view text(itemsOf<char>(wrapped.payload).data(), wrapped.payload.size());
    const std::size_t nameSize = text.size() >= controllersHead ? static_cast<unsigned char>(text[5]) : 0;
    if (nameSize == 0 || text.size() < controllersHead + nameSize) {
        return std::nullopt;
    }
    const std::string_view rest = text.substr(controllersHead + nameSize);
    external::Outgoing content{.type = std::string(text.substr(controllersHead, nameSize)),
                               .isData = text[4] != 0};
    std::memcpy(&content.bytes, text.data(), sizeof content.bytes);
    content.payload =
        content.isData ? '"' + base64Of(std::as_bytes(std::span(rest))) + '"' : std::string(rest);
    content.claimed = content.bytes < rest.size();
    if ((!content.payload.empty() &&
         (external::nestsTooDeep(content.payload) || !Json::accept(content.payload))) ||
        !controllers_.hasRoomFor(content.type)) {
        return std::nullopt;
    }
    controllers_.enrol(content, wrapped.from);
    Rewrapper rewrapper(wrapped);
    controllers_.send(content, rewrapper);
    return rewrapper.letter;
}

std::string base64Of(Payload bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), itemsOf<unsigned char>(bytes).data(), bytes.size(),
                      sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

Bytes bytesOfBase64(std::string_view text) {
    Bytes bytes(text.size() + 1);
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        throw InputError("some bytes are not in base64");
    }
    bytes.resize(size);
    return bytes;
}

} // namespace antenna::node
