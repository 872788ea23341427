#pragma once

#include "agents/external/mail.hpp"
#include "core/network/traffic.hpp"

#include <vector>

namespace antenna::node {

using Bytes = std::vector<std::byte>;

/// A message that owns its payload.
class Letter {
public:
    explicit Letter(const Message& message)
        : header_(message), payload_(message.payload.begin(), message.payload.end()) {}

    Message message() const {
        Message whole = header_;
        whole.payload = payload_;
        return whole;
    }

    /// If its sender's radio would not send it, the reason.
    std::optional<Outcome> refusal;

private:
    Message header_;
    Bytes payload_;
};

/// Turns messages of any type into bytes and back. A controller's type is in no other process's list, so its
/// name travels with it.
class LetterCodec {
public:
    static Bytes encode(const Message& message);
    /// Nothing for bytes that are no message. Its type lives as long as this does.
    std::optional<Letter> decode(Payload bytes);

private:
    std::optional<Letter> decodeControllers(const Message& wrapped);

    std::vector<const MessageType*> types_ = TypeListing::all();
    external::Mail controllers_;
};

std::string base64Of(Payload bytes);
/// Throws InputError.
Bytes bytesOfBase64(std::string_view text);

} // namespace antenna::node
