#include "core/record/file/recording.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/record/codec/block.hpp"
#include "core/record/codec/checks.hpp"
#include "core/record/codec/damage.hpp"
#include "core/record/file/draft.hpp"
#include "core/record/file/format.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <fstream>

namespace antenna {
namespace {

constexpr int readerPatienceMs = 5000;

bool beginsAsDatabase(const std::filesystem::path& path) {
    constexpr std::string_view magic = "SQLite format 3";
    std::error_code ignored;
    std::string start(magic.size(), '\0');
    // Reading from a pipe would use up what is in it.
    return std::filesystem::is_regular_file(path, ignored) &&
           std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) && start == magic;
}

[[noreturn]] void refuseFile(const std::filesystem::path& path, const std::string& why) {
    throw InputError(Problem{.source = path.string(), .text = why});
}

/// Turns whatever is found wrong with the file into an error that names it.
auto whileReading(const std::filesystem::path& path, const auto& work) {
    try {
        return work();
    } catch (const codec::Damage& damage) {
        refuseFile(path, fmt::format("the recording is damaged: {}", damage.what()));
    } catch (const SQLite::Exception& error) {
        const int code = error.getErrorCode();
        const bool barred = code == SQLITE_BUSY || code == SQLITE_CANTOPEN || code == SQLITE_READONLY;
        refuseFile(path, fmt::format("{}: {}", barred ? "cannot be read" : "the recording is damaged",
                                     error.what()));
    }
}

SQLite::Database openDatabase(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        refuseFile(path, "is a folder, not a recording");
    }
    if (!error && std::filesystem::is_regular_file(path) && !std::ifstream(path)) {
        error = std::make_error_code(std::errc::permission_denied);
    }
    if (error) {
        refuseFile(path, "cannot be read: " + error.message());
    }
    if (!beginsAsDatabase(path)) {
        refuseFile(path, "is not an Antenna recording; `antenna run --record FILE` makes one");
    }

    // A run that was killed in the middle of a commit leaves a journal, and undoing that is a write.
    const std::filesystem::path real = std::filesystem::canonical(path);
    const bool torn = std::filesystem::exists(recording::journalOf(real), error);
    SQLite::Database database(real.string(), torn ? SQLite::OPEN_READWRITE : SQLite::OPEN_READONLY,
                              readerPatienceMs);
    // A file's own views could compute for ever, and ours are not needed here.
    sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    database.exec("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");

    if (database.execAndGet("PRAGMA application_id").getInt() != recording::applicationId) {
        refuseFile(path, "is a database, but not an Antenna recording");
    }
    const int format = database.execAndGet("PRAGMA user_version").getInt();
    codec::expect(format >= 1, "it has no format version");
    if (format > codec::newestFormat) {
        refuseFile(path,
                   fmt::format(
                       "is a recording of format {}, and this Antenna reads up to format {}; use a newer one",
                       format, codec::newestFormat));
    }
    return database;
}

class Recording final : public History {
public:
    explicit Recording(const std::filesystem::path& path) : path_(path), database_(openDatabase(path)) {
        // One transaction, in case a run is still writing.
        database_.exec("BEGIN");
        format_ = database_.execAndGet("PRAGMA user_version").getInt();
        readInfo();
        readTimeline();
        readNotes();
        database_.exec("COMMIT");
    }

    TickRange ticks() const override { return timeline_.ticks(); }
    std::shared_ptr<const RunInfo> info() const override { return info_; }
    TimelineView timeline() const override { return {timeline_, timelineMutex_}; }
    Provenance provenance() const override { return provenance_; }
    std::shared_ptr<const Ending> ending() const override { return ending_; }

    std::shared_ptr<const Frame> frame(Tick tick) const override {
        return whileReading(path_, [&] {
            return ticks().contains(tick) ? reader_.frame(StoredBlock(*this, tick), tick) : nullptr;
        });
    }

    std::shared_ptr<const Traffic> traffic(Tick tick) const override {
        return whileReading(path_, [&] {
            return ticks().contains(tick) ? reader_.traffic(StoredBlock(*this, tick), tick, *info_) : nullptr;
        });
    }

private:
    class StoredBlock final : public codec::Block {
    public:
        StoredBlock(const Recording& owner, Tick tick) : owner_(&owner) {
            first = *std::prev(std::ranges::upper_bound(owner.blockStarts_, tick));
            serial = static_cast<std::uint64_t>(first);
            format = owner.format_;
        }

        std::string bytesOf(codec::Part part) const override {
            return owner_->blob(part == codec::Part::Traffic
                                    ? "SELECT traffic FROM blocks WHERE first_tick = ?"
                                    : "SELECT states FROM blocks WHERE first_tick = ?",
                                first);
        }

        std::shared_ptr<const RunInfo> infoNumbered(std::uint64_t number) const override {
            return owner_->infoNumbered(static_cast<std::int64_t>(number));
        }

    private:
        const Recording* owner_;
    };

    std::string blob(const char* query, std::int64_t key) const {
        const std::scoped_lock lock(databaseMutex_);
        SQLite::Statement select(database_, query);
        select.bind(1, key);
        codec::expect(select.executeStep(), "a part is missing");
        return select.getColumn(0).getString();
    }

    std::shared_ptr<const RunInfo> infoNumbered(std::int64_t number) const {
        if (info_ && number == newestInfo_) {
            return info_;
        }
        return infos_.get(number, [&] {
            RunInfo stored =
                codec::unpackInfo(codec::expanded(blob("SELECT data FROM casts WHERE id = ?", number)));
            codec::checkDescent(stored, info_ ? *info_ : stored);
            return stored;
        });
    }

    void readInfo() {
        newestInfo_ = database_.execAndGet("SELECT max(id) FROM casts").getInt64();
        info_ = infoNumbered(newestInfo_);
    }

    void readTimeline() {
        SQLite::Statement select(database_, "SELECT timeline FROM blocks ORDER BY first_tick");
        while (select.executeStep()) {
            const Timeline part =
                codec::unpackTimeline(format_, codec::expanded(select.getColumn(0).getString()), *info_);
            codec::expect(blockStarts_.empty() || part.first == ticks().last + 1, "some ticks are missing");
            blockStarts_.push_back(part.first);
            timeline_.join(part);
        }
        codec::expect(!blockStarts_.empty(), "it holds no tick");
        timeline_.readings.resize(
            info_->gauges.size(),
            std::vector(timeline_.moments.size(), std::numeric_limits<double>::quiet_NaN()));
    }

    void readNotes() {
        std::map<std::string, std::string> notes;
        SQLite::Statement select(database_, "SELECT key, value FROM run");
        while (select.executeStep()) {
            notes[select.getColumn(0).getString()] = select.getColumn(1).getString();
        }
        const std::uint64_t planned =
            std::min<std::uint64_t>(parseUnsigned(notes["planned_ticks"]).value_or(0), limits::ticks);
        provenance_ = {notes["title"], notes["scenario"],
                       std::max(static_cast<Tick>(planned), ticks().last + 1)};
        if (notes.contains("unsettled")) {
            ending_ = std::make_shared<const Ending>(Ending{
                notes["result"], notes["fingerprint"],
                codec::unpackUnsettled(format_, codec::expanded(notes["unsettled"]), ticks().last, *info_)});
        }
    }

    std::filesystem::path path_;
    SQLite::Database database_;
    mutable std::mutex databaseMutex_;
    mutable std::recursive_mutex timelineMutex_;
    mutable codec::BlockReader reader_;
    mutable codec::Cache<std::int64_t, RunInfo> infos_{16U << 20, &codec::weightOf};
    int format_ = 0;
    std::int64_t newestInfo_ = 0;
    std::shared_ptr<const RunInfo> info_;
    Timeline timeline_;
    std::vector<Tick> blockStarts_;
    Provenance provenance_;
    std::shared_ptr<const Ending> ending_;
};

} // namespace

bool looksLikeRecording(const std::filesystem::path& path) {
    return path.extension() == recordingExtension || beginsAsDatabase(path);
}

std::shared_ptr<const History> openRecording(const std::filesystem::path& path) {
    return whileReading(path, [&] { return std::make_shared<const Recording>(path); });
}

} // namespace antenna
