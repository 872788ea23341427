#include "core/scenario/reading/parsing.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/base/types.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>

namespace antenna {
namespace {

/// A number such as 1e999, at which the parser gives up, and where in the text it stands.
struct NumberOverflow : InputError {
    NumberOverflow(Problem problem, std::size_t numberEnd, std::size_t numberSize)
        : InputError(std::move(problem)), end(numberEnd), size(numberSize) {}

    std::size_t end;
    std::size_t size;
};

/// Follows the parser through a text, keeping track of the line and the path.
class JsonWalker : public Json::json_sax_t {
public:
    explicit JsonWalker(std::string_view text) : text_(text), reached_(text.data()), counted_(text.data()) {}

    /// Throws InputError, without a source, for a syntax error.
    void walk();

    bool null() final { return scalar(nullptr); }
    bool boolean(bool value) final { return scalar(value); }
    bool number_integer(std::int64_t value) final { return scalar(value); }
    bool number_unsigned(std::uint64_t value) final { return scalar(value); }
    bool number_float(double value, const std::string& /*text*/) final { return scalar(value); }
    bool string(std::string& value) final { return scalar(std::move(value)); }
    bool binary(binary_t& /*value*/) final { return false; }
    bool start_object(std::size_t /*size*/) final { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) final { return open(Json::array()); }
    bool end_object() final { return close(); }
    bool end_array() final { return close(); }
    bool key(std::string& key) final {
        levels_.back().key = key;
        onKey(key);
        return true;
    }
    bool parse_error(std::size_t place, const std::string& token, const Json::exception& error) final;

protected:
    virtual void onKey(const std::string& key) = 0;
    /// A scalar, or a container that is still empty.
    virtual void onValue(Json value) = 0;
    virtual void onClose() {}

    std::size_t line() {
        line_ += static_cast<std::size_t>(std::count(counted_, reached_, '\n'));
        counted_ = reached_;
        return line_;
    }

    std::string path() const {
        std::string path;
        for (const Level& level : levels_) {
            path = level.isList ? pathTo(path, level.items - 1) : pathTo(path, level.key);
        }
        return path;
    }

private:
    struct Level {
        bool isList = false;
        std::size_t items = 0;
        std::string key;
    };

    void advance() {
        if (!levels_.empty()) {
            ++levels_.back().items;
        }
    }

    bool scalar(Json value) {
        advance();
        onValue(std::move(value));
        return true;
    }

    bool open(Json container) {
        if (levels_.size() == limits::scenarioDepth) {
            throw InputError(Problem{
                .line = line(),
                .text = fmt::format("a scenario may be nested at most {} deep", limits::scenarioDepth)});
        }
        const bool isList = container.is_array();
        scalar(std::move(container));
        levels_.push_back({isList});
        return true;
    }

    bool close() {
        levels_.pop_back();
        onClose();
        return true;
    }

    std::string_view text_;
    const char* reached_;
    const char* counted_;
    std::size_t line_ = 1;
    std::vector<Level> levels_;
};

/// Shows the parser's progress to whoever owns `*reached`.
struct Cursor {
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* place;
    const char** reached;

    reference operator*() const { return *place; }
    bool operator==(const Cursor& other) const { return place == other.place; }
    Cursor& operator++() {
        *reached = place++;
        return *this;
    }
};

/// The letters around a place: the parser stops within a word such as NaN or True.
std::string_view wordAround(std::string_view text, std::size_t place) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    const std::size_t start = text.substr(0, place).find_last_not_of(letters) + 1;
    return text.substr(start, text.find_first_not_of(letters, place) - start);
}

std::string syntaxComplaint(const std::string& token, std::string_view word, const Json::exception& error) {
    const std::string_view what = error.what();
    const auto has = [&](std::string_view part) { return what.find(part) != std::string_view::npos; };
    if (has("unexpected end of input")) {
        return "the text ends too soon; is a closing } or ] missing?";
    }
    if (has("invalid literal") && !word.empty()) {
        return fmt::format("not valid JSON at {}; keys and text go between straight double quotes, and the "
                           "only bare words are true, false and null",
                           inQuotes(word));
    }
    if (has("unexpected number literal; expected string")) {
        return "not valid JSON: a number stands where a key should; write numbers as in 0.5, not 0,5";
    }
    if (has("last read")) {
        const std::string_view tail =
            trimmed(std::string_view(token).substr(token.find_last_of(" >{[:,") + 1));
        const bool printable = std::ranges::all_of(tail, [](char letter) { return letter > ' '; });
        return fmt::format("not valid JSON{}; {}", printable && !tail.empty() ? " at " + inQuotes(tail) : "",
                           has("after backslash")  ? R"(write \\ or / for a backslash)"
                           : has("invalid number") ? "write numbers as in -0.5"
                                                   : "keys and text go between straight double quotes");
    }
    const bool commaHelps = has("expected '}'") || has("expected ']'");
    return fmt::format("not valid JSON: {}{}", what.substr(what.find(" - ") + 3),
                       commaHelps ? " or a comma" : "");
}

void JsonWalker::walk() {
    const char* const begin = reached_;
    Json::sax_parse(Cursor{begin, &reached_}, Cursor{begin + text_.size(), &reached_}, this);
}

bool JsonWalker::parse_error(std::size_t place, const std::string& token, const Json::exception& error) {
    constexpr int overflow = 406;
    if (error.id == overflow) {
        advance();
        throw NumberOverflow(
            {.line = line(), .path = path(), .text = inQuotes(token) + " is too large for a number"}, place,
            token.size());
    }
    const std::string_view word = wordAround(text_, static_cast<std::size_t>(reached_ - text_.data()));
    throw InputError(Problem{.line = line(), .text = syntaxComplaint(token, word, error)});
}

class Builder final : public JsonWalker {
public:
    Builder(std::string_view text, Json& root, std::vector<Problem>& problems)
        : JsonWalker(text), root_(&root), problems_(&problems), isLong_(text.size() >= 1U << 18U) {}

private:
    /// Members wait here, since an ordered object searches and copies itself as it grows.
    struct Container {
        Json value;
        std::vector<std::pair<std::string, Json>> members;
        std::map<std::string, std::size_t> lines;
        bool repeated = false;
    };

    void onKey(const std::string& key) override {
        Container& object = open_.back();
        const auto [first, isNew] = object.lines.emplace(key, line());
        object.repeated = !isNew;
        if (isNew) {
            object.members.emplace_back(key, nullptr);
        } else {
            problems_->push_back({.line = line(),
                                  .path = path(),
                                  .text = fmt::format("repeated key; it is also on line {}", first->second)});
        }
    }

    void onValue(Json value) override {
        if (value.is_structured()) {
            open_.push_back({std::move(value)});
        } else {
            store(std::move(value));
        }
    }

    void onClose() override {
        Container done = std::move(open_.back());
        open_.pop_back();
        if (done.value.is_object()) {
            done.value.get_ref<Json::object_t&>().reserve(done.members.size());
        }
        for (auto& [key, value] : done.members) {
            done.value.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
        }
        if (isLong_ && done.value.is_object() && atGroup()) {
            countGroup(done.value);
        }
        store(std::move(done.value));
    }

    /// Groups are in the top-level lists, but for `events`, and in the lists of an event's `add`.
    bool atGroup() const {
        const bool inEvents =
            !open_.empty() && !open_[0].members.empty() && open_[0].members.back().first == "events";
        return open_.size() == (inEvents ? 5 : 2) && open_.back().value.is_array();
    }

    /// A few bytes of text can take thousands in memory, so a long scenario is refused as soon as can be.
    void countGroup(const Json& group) {
        ++groups_;
        const auto count = group.find("count");
        agents_ += count != group.end() && count->is_number() ? std::max(0.0, count->get<double>()) : 1;
        if (agents_ > limits::agents) {
            throw InputError(
                Problem{.line = line(),
                        .path = path(),
                        .text = "takes the scenario past the limit of " + counted(limits::agents, "agent")});
        }
    }

    void requireMemory() const {
        constexpr std::uint64_t resolvedGroupBytes = 1500;
        try {
            MemoryLimit().require(values_ * sizeof(Json) + groups_ * resolvedGroupBytes, "the scenario");
        } catch (const OutOfMemory&) {
            throw InputError("reading it would take more memory than there is; one group with a \"count\" "
                             "takes far less than many groups");
        }
    }

    void store(Json value) {
        if (++values_ % (1U << 16U) == 0) {
            requireMemory();
        }
        if (open_.empty()) {
            *root_ = std::move(value);
        } else if (open_.back().value.is_array()) {
            open_.back().value.push_back(std::move(value));
        } else if (!open_.back().repeated) {
            open_.back().members.back().second = std::move(value);
        }
    }

    Json* root_;
    std::vector<Problem>* problems_;
    bool isLong_;
    std::vector<Container> open_;
    std::uint64_t values_ = 0;
    std::uint64_t groups_ = 0;
    double agents_ = 0;
};

class Locator final : public JsonWalker {
public:
    Locator(std::string_view text, std::map<std::string, std::size_t>& lines)
        : JsonWalker(text), lines_(&lines) {}

private:
    void onKey(const std::string& /*key*/) override { note(); }
    void onValue(Json /*value*/) override { note(); }

    void note() {
        if (const auto wanted = lines_->find(path()); wanted != lines_->end() && wanted->second == 0) {
            wanted->second = line();
        }
    }

    std::map<std::string, std::size_t>* lines_;
};

std::string parentOf(const std::string& path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string::npos ? "" : path.substr(0, dot);
}

} // namespace

bool blankComments(std::string& text) {
    bool found = false;
    std::size_t comma = std::string::npos;
    char previous = '\0';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        const std::string_view rest = std::string_view(text).substr(i);
        if (rest.starts_with("//") || (rest.starts_with("/*") && rest.find("*/", 2) != std::string::npos)) {
            const std::size_t size =
                rest[1] == '/' ? std::min(rest.find('\n'), rest.size()) : rest.find("*/", 2) + 2;
            const std::span comment(text.data() + i, size);
            std::ranges::replace_if(comment, [](char inside) { return inside != '\n'; }, ' ');
            i += size - 1;
            found = true;
        } else if (rest.starts_with("/*")) {
            break;
        } else if (rest.starts_with("\u00A0")) {
            text.replace(i++, 2, "  ");
        } else if (letter == '"') {
            for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1) {
            }
            comma = std::string::npos;
            previous = letter;
        } else if (!trimmed(rest.substr(0, 1)).empty()) {
            if ((letter == ']' || letter == '}') && comma != std::string::npos) {
                text[comma] = ' ';
            }
            comma = letter == ',' && previous != '[' && previous != '{' ? i : std::string::npos;
            previous = letter;
        }
    }
    return found;
}

Json parseDocument(std::string& text, const std::string& source, std::vector<Problem>& problems) {
    if (trimmed(text).empty()) {
        throw InputError(Problem{.source = source, .text = "is empty; the smallest scenario is {}"});
    }
    if (text.starts_with("SQLite format 3")) {
        throw InputError(Problem{.source = source,
                                 .text = "is a database, not a scenario; a recording opens with antenna-gui, "
                                         "antenna log or antenna explain"});
    }
    if (text.find('\0') != std::string_view::npos) {
        throw InputError(Problem{.source = source, .text = "is not a text file, so it cannot be a scenario"});
    }
    constexpr std::size_t mostOverflows = 3;
    for (std::size_t overflows = 0;; ++overflows) {
        try {
            Json root;
            std::vector<Problem> repeats;
            Builder(text, root, repeats).walk();
            problems.insert(problems.end(), repeats.begin(), repeats.end());
            return root;
        } catch (const InputError& error) {
            problems.push_back(error.problems().front());
            problems.back().source = source;
            const auto* number = dynamic_cast<const NumberOverflow*>(&error);
            if (number == nullptr || overflows == mostOverflows) {
                throw InputError(problems);
            }
            text.replace(number->end - number->size, number->size, fmt::format("{:<{}}", 1, number->size));
        }
    }
}

void findLines(std::string_view text, std::span<Problem> problems) {
    constexpr std::size_t longestPath = 1000;
    const auto locatable = [&](const Problem& problem) {
        return problem.line == 0 && problem.path.size() < longestPath;
    };
    std::map<std::string, std::size_t> lines;
    for (const Problem& problem : problems) {
        for (std::string path = problem.path; locatable(problem) && !path.empty(); path = parentOf(path)) {
            lines.emplace(path, 0);
        }
    }
    if (lines.empty() || text.empty()) {
        return;
    }
    Locator(text, lines).walk();
    for (Problem& problem : problems) {
        for (std::string path = problem.path; locatable(problem) && !path.empty(); path = parentOf(path)) {
            problem.line = lines[path];
        }
    }
}

} // namespace antenna
