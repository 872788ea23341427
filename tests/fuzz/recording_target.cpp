#include "agents/catalogue.hpp"
#include "core/base/text_file.hpp"
#include "core/explain/explanation.hpp"
#include "core/history/log_export.hpp"
#include "core/jobs/outputs.hpp"
#include "core/recording/codec/codec.hpp"
#include "core/recording/recording.hpp"
#include "tests/fuzz/targets.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

// Random bytes would get past neither SQLite nor a checksum. So the input is a list of changes to a sound
// recording, made to the file itself or inside its compressed parts.
namespace antenna::fuzz {
namespace {

struct StoredPart {
    const char* table;
    const char* column;
    const char* row;
};

constexpr std::array storedParts{StoredPart{"casts", "data", "id = (SELECT max(id) FROM casts)"},
                                 StoredPart{"casts", "data", "id = (SELECT min(id) FROM casts)"},
                                 StoredPart{"blocks", "timeline", "first_tick = 0"},
                                 StoredPart{"blocks", "traffic", "first_tick = 0"},
                                 StoredPart{"blocks", "states", "first_tick = 0"},
                                 StoredPart{"run", "value", "key = 'unsettled'"}};

/// The stored parts, expanded, and then the whole file.
using Pieces = std::array<std::string, storedParts.size() + 1>;

class Specimen {
public:
    Specimen() {
        const Catalogue catalogue = builtInCatalogue();
        const Scenario scenario = Scenario::parse(R"({"ticks": 6, "k": 1,
            "world": {"width": 150, "height": 150, "obstacles": [{"circle": [9, 9, 5]}]},
            "network": {"loss": 0.2, "jitter": 1}, "targets": [{"count": 2}], "followers": [{"count": 3}],
            "events": [{"tick": 3, "remove": "F0"}, {"tick": 4, "add": {"targets": [{"name": "late"}]}}]})",
                                                  catalogue);
        {
            Run run(scenario, {.threads = 1});
            Recorder recorder(path_, scenario);
            play(run, std::array<Observer*, 1>{&recorder});
        }
        sound_.back() = readFile(path_, 1 << 20, "a recording");
        SQLite::Database database(path_.string());
        for (std::size_t i = 0; i < storedParts.size(); ++i) {
            const auto [table, column, row] = storedParts[i];
            SQLite::Statement select(database, fmt::format("SELECT {} FROM {} WHERE {}", column, table, row));
            select.executeStep();
            sound_[i] = codec::expanded(select.getColumn(0).getString());
        }
    }

    ~Specimen() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    /// A change is four bytes: which piece and how, two of place, and a value.
    const std::filesystem::path& changedBy(std::string_view changes) const {
        Pieces pieces = sound_;
        for (; changes.size() >= 4; changes.remove_prefix(4)) {
            const auto byte = [&](std::size_t i) -> std::size_t {
                return static_cast<unsigned char>(changes[i]);
            };
            std::string& piece = pieces[byte(0) % pieces.size()];
            const std::size_t at = (byte(1) * 256 + byte(2)) % (piece.size() + 1);
            const std::size_t how = byte(0) / 32;
            // Most overwrite a byte; the rest insert one, erase one, or cut the piece short.
            piece.replace(at, how == 5 ? 0 : how == 7 ? piece.size() : 1, how >= 6 ? 0 : 1, changes[3]);
        }
        std::ofstream(path_, std::ios::binary) << pieces.back();
        for (std::size_t i = 0; i < storedParts.size() && pieces.back() == sound_.back(); ++i) {
            if (pieces[i] != sound_[i]) {
                store(storedParts[i], codec::compressed(pieces[i], codec::Effort::Quick));
            }
        }
        return path_;
    }

private:
    void store(const StoredPart& part, const std::string& bytes) const {
        SQLite::Database database(path_.string(), SQLite::OPEN_READWRITE);
        database.exec("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF");
        SQLite::Statement update(
            database, fmt::format("UPDATE {} SET {} = ? WHERE {}", part.table, part.column, part.row));
        update.bind(1, static_cast<const void*>(bytes.data()), static_cast<int>(bytes.size()));
        update.exec();
    }

    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("fuzz-{}.antenna", getpid());
    Pieces sound_;
};

} // namespace

void recording(std::string_view input) {
    static const Specimen specimen;
    const auto history = openRecording(specimen.changedBy(input));
    const TickRange ticks = history->ticks();
    require(!ticks.empty(), "a recording has ticks");
    for (const LogFormat format : {LogFormat::Text, LogFormat::Csv, LogFormat::JsonLines}) {
        exportLog(*history, {}, format, true, [](std::string_view) { return true; });
    }
    for (Tick tick = ticks.first; tick <= ticks.last; ++tick) {
        const auto frame = history->frame(tick);
        for (const Body& body : frame->bodies) {
            require(body.group < frame->info->groups.size() && body.id < history->info()->names.size(),
                    "a body is in the run info");
        }
    }
    for (const Cover& cover : std::vector(history->frame(ticks.last)->covers)) {
        require(!explain(*history, cover.target, ticks.last).headline.empty(),
                "an explanation has a headline");
    }
    findMessage(*history, 3);
}

} // namespace antenna::fuzz
