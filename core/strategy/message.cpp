#include "core/strategy/message.hpp"

#include <stdexcept>

#include <mutex>

namespace antenna {
namespace {

struct ListedTypes {
    std::mutex inUse;
    std::vector<const MessageType*> types;
};

ListedTypes& listedTypes() {
    static ListedTypes listed;
    return listed;
}

} // namespace

TypeListing::TypeListing(const MessageType* type) : type_(type) {
    const std::scoped_lock lock(listedTypes().inUse);
    listedTypes().types.push_back(type);
}

TypeListing::~TypeListing() {
    const std::scoped_lock lock(listedTypes().inUse);
    std::erase(listedTypes().types, type_);
}

std::vector<const MessageType*> TypeListing::all() {
    const std::scoped_lock lock(listedTypes().inUse);
    return listedTypes().types;
}

std::string JsonForm::operator()(const Message& message, const World& world, const Names& names) const {
    const auto letters = itemsOf<char>(message.payload);
    return ofMessage_ != nullptr   ? ofMessage_(message, world, names)
           : ofPayload_ != nullptr ? ofPayload_(message.payload, names)
                                   : std::string(letters.begin(), letters.end());
}

void Radio::send(const MessageType& type, AgentId to, Payload payload, MessageId answers) {
    if (to == nobody) {
        throw std::invalid_argument("a strategy sent \"" + type.name + "\" to nobody");
    }
    post({.type = &type, .payload = payload, .answers = answers, .to = to});
}

} // namespace antenna
