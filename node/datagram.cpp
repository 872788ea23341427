#include "node/datagram.hpp"

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/experiment/digest.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sodium.h>

namespace antenna::node {

std::string digestOf(const Scenario& scenario) {
    ScenarioDocument document{scenario.resolved(), &scenario.catalogue()};
    for (const char* key : {"name", "description", "captions", "seed", "ticks", "warmup", "events"}) {
        document.json.erase(key);
    }
    for (Json& group : document.json["followers"]) {
        group["strategy"] = nullptr;
    }
    // In the order of the alphabet, since that of the file means nothing.
    document.json = Json(nlohmann::json(document.json));
    Digest digest;
    digest.addScenario(document);
    return digest.text();
}

Seal::Seal(const std::optional<std::filesystem::path>& key, std::string_view scenarioDigest) {
    if (sodium_init() < 0) {
        throw std::runtime_error("libsodium could not start");
    }
    if (key) {
        constexpr std::size_t shortest = 16;
        const std::string secret = readFile(*key, 4096, "a key");
        if (secret.size() < shortest) {
            throw InputError(
                Problem{.source = key->string(),
                        .text = "a key needs 16 bytes at least; make one with: head -c 32 /dev/urandom"});
        }
        crypto_generichash(key_.data(), key_.size(), reinterpret_cast<const unsigned char*>(secret.data()),
                           secret.size(), nullptr, 0);
    }
    const auto digest = std::stoull(std::string(scenarioDigest), nullptr, 16);
    team_ = {std::byte{format}, static_cast<std::byte>(digest), static_cast<std::byte>(digest >> 8U),
             static_cast<std::byte>(digest >> 16U)};
}

std::array<unsigned char, 16> Seal::codeOf(Payload bytes) const {
    std::array<unsigned char, 16> code{};
    crypto_generichash(code.data(), code.size(), itemsOf<unsigned char>(bytes).data(), bytes.size(),
                       key_.data(), key_.size());
    return code;
}

Bytes Seal::sealed(Bytes message) const {
    message.insert(message.end(), team_.begin(), team_.end());
    const auto code = codeOf(message);
    std::ranges::copy(std::as_bytes(std::span(code).first(codeBytes)), std::back_inserter(message));
    return message;
}

std::optional<Drop> Seal::faultOf(Payload datagram) const {
    if (datagram.size() < Message::headerBytes + tagBytes) {
        return Drop::Malformed;
    }
    const auto code = codeOf(datagram.first(datagram.size() - codeBytes));
    if (sodium_memcmp(code.data(), datagram.last(codeBytes).data(), codeBytes) != 0) {
        return Drop::Forged;
    }
    const Payload team = datagram.last(tagBytes).first(team_.size());
    if (team.front() != team_.front()) {
        return Drop::OtherFormat;
    }
    return std::ranges::equal(team, team_) ? std::nullopt : std::optional(Drop::OtherScenario);
}

void Mailbox::take(Payload datagram, Tick now) {
    if (const auto drop = admit(datagram, now)) {
        ++drops_[static_cast<std::size_t>(*drop)];
    }
}

std::optional<Drop> Mailbox::admit(Payload datagram, Tick now) {
    const auto fault = seal_.faultOf(datagram);
    if (fault == Drop::Forged) {
        reportOnce(*fault, nobody, "a datagram has the wrong tag: someone has another key");
    }
    if (fault == Drop::Forged || fault == Drop::Malformed) {
        return fault;
    }
    const auto letter = codec_.decode(Seal::messageOf(datagram));
    const Message message = letter ? letter->message() : Message();
    const AgentId sender = message.from < owner_.names.size() ? message.from : nobody;
    const auto who = [&] { return sender != nobody ? owner_.names.of(sender) : "a team-mate"; };
    if (fault) {
        reportOnce(*fault, sender,
                   who() + (fault == Drop::OtherFormat
                                ? " uses another format of datagram, and so another release"
                                : " runs another scenario"));
        return fault;
    }
    if (sender == nobody) {
        return Drop::Malformed;
    }
    if (sender == owner_.id ||
        (message.to == nobody ? message.audience != owner_.kind : message.to != owner_.id)) {
        return std::nullopt;
    }
    if (std::abs(message.sent - now) > window_) {
        reportOnce(Drop::Stale, sender,
                   fmt::format("{}'s clock is {:.1f} s {}, or its datagram is old", who(),
                               std::abs(message.sent - now) * owner_.tickSeconds,
                               message.sent > now ? "ahead" : "behind"));
        return Drop::Stale;
    }
    if (message.sent < earliest_.value_or(now)) {
        return Drop::Stale;
    }
    constexpr std::size_t mostKnown = 1 << 15;
    constexpr std::size_t mostWaitingBytes = 2 << 20;
    const std::tuple key(message.sent, sender, message.id);
    if (known_.contains(key)) {
        return Drop::Repeated;
    }
    if (known_.size() >= mostKnown || waitingBytes_ + datagram.size() > mostWaitingBytes) {
        return Drop::Overflow;
    }
    known_.insert(key);
    const Payload bytes = Seal::messageOf(datagram);
    waiting_.emplace(std::pair(message.sent, sender), Bytes(bytes.begin(), bytes.end()));
    waitingBytes_ += bytes.size();
    return std::nullopt;
}

std::vector<Bytes> Mailbox::due(Tick now) {
    earliest_ = std::max(earliest_.value_or(now), now - window_);
    known_.erase(known_.begin(), known_.lower_bound({*earliest_, 0, noMessage}));
    std::vector<Bytes> mail;
    for (; !waiting_.empty() && waiting_.begin()->first.first < now; waiting_.erase(waiting_.begin())) {
        auto& [key, bytes] = *waiting_.begin();
        waitingBytes_ -= bytes.size();
        if (key.first >= now - window_) {
            mail.push_back(std::move(bytes));
        }
    }
    return mail;
}

void Mailbox::reportOnce(Drop drop, AgentId sender, const std::string& text) {
    if (reported_.emplace(drop, sender).second) {
        report_(text);
    }
}

std::string Mailbox::drops() const {
    constexpr std::array words{"forged", "of another format", "of another scenario", "malformed",
                               "stale",  "repeated",          "beyond its room"};
    std::string text;
    for (std::size_t drop = 0; drop < drops_.size(); ++drop) {
        text += drops_[drop] > 0
                    ? fmt::format("{}{} {}", text.empty() ? "" : ", ", withCommas(drops_[drop]), words[drop])
                    : "";
    }
    return text;
}

} // namespace antenna::node
