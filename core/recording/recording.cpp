#include "core/recording/recording.hpp"

#include "core/base/error.hpp"
#include "core/base/output_file.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/base/types.hpp"
#include "core/recording/codec/block.hpp"
#include "core/recording/codec/checks.hpp"
#include "core/recording/codec/codec.hpp"
#include "core/recording/format.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <optional>

namespace antenna {
namespace {

constexpr int readerPatienceMs = 5000;

bool beginsAsDatabase(const std::filesystem::path& path) {
    return firstBytesOf(path, recording::databaseMagic.size()) == recording::databaseMagic;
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

bool needsRollingBack(const SQLite::Exception& error) {
    return error.getExtendedErrorCode() == SQLITE_READONLY_ROLLBACK;
}

/// Within a transaction, in case a run is still writing.
SQLite::Database beginReading(const std::filesystem::path& file, int mode) {
    SQLite::Database database(file.string(), mode, readerPatienceMs);
    // A file's own views could compute for ever, and ours are not needed here.
    sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    database.exec("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; BEGIN; PRAGMA user_version");
    return database;
}

/// Nothing if the commit turns out to be a live one, on a machine whose locks cannot be seen from here.
std::optional<SQLite::Database> rolledBackCopyOf(const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    const auto stamp = [&] {
        std::error_code gone;
        return std::pair(fs::last_write_time(file, gone), fs::last_write_time(journalOf(file), gone));
    };
    const auto before = stamp();
    const TemporaryFolder folder;
    const fs::path copy = folder.path() / "copy";
    std::error_code error;
    const bool copied =
        fs::copy_file(journalOf(file), journalOf(copy), error) && fs::copy_file(file, copy, error);
    if (stamp() != before || !fs::exists(journalOf(file))) {
        return std::nullopt;
    }
    if (!copied) {
        refuseFile(file, fmt::format("its run was killed while writing, and it cannot be copied to {} to be "
                                     "mended: {}",
                                     folder.path().string(), error.message()));
    }
    for (const fs::path& each : {copy, journalOf(copy)}) {
        fs::permissions(each, fs::perms::owner_read | fs::perms::owner_write);
    }
    return beginReading(copy, SQLite::OPEN_READWRITE);
}

/// A commit that was cut short must be undone, and a reader never writes: so that is done to a copy.
SQLite::Database readWithoutWriting(const std::filesystem::path& file) {
    for (int attempt = 0; attempt < 100; ++attempt) {
        try {
            return beginReading(file, SQLite::OPEN_READONLY);
        } catch (const SQLite::Exception& error) {
            if (!needsRollingBack(error)) {
                throw;
            }
        }
        if (auto copy = rolledBackCopyOf(file)) {
            return std::move(*copy);
        }
    }
    refuseFile(file, "cannot be read while a run on another machine keeps writing to it");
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

    SQLite::Database database = readWithoutWriting(std::filesystem::canonical(path));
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

Pack packStoredIn(const std::filesystem::path& path) {
    return whileReading(path, [&] {
        const auto database = std::make_shared<SQLite::Database>(openDatabase(path));
        Pack pack;
        for (SQLite::Statement names(*database, "SELECT DISTINCT name FROM files"); names.executeStep();) {
            const std::string name = names.getColumn(0).getString();
            pack.files[name] = [path, database, name](FunctionRef<void(std::string_view)> take) {
                whileReading(path, [&] {
                    SQLite::Statement select(*database,
                                             "SELECT data FROM files WHERE name = ? ORDER BY rowid");
                    for (select.bind(1, name); select.executeStep();) {
                        take(select.getColumn(0).getString());
                    }
                });
            };
        }
        return pack;
    });
}

class Recording final : public History {
public:
    explicit Recording(const std::filesystem::path& path) : path_(path), database_(openDatabase(path)) {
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
            return owner_->blob(part == codec::Part::Traffic ? "SELECT traffic FROM blocks WHERE first_tick"
                                                             : "SELECT states FROM blocks WHERE first_tick",
                                first);
        }

        std::shared_ptr<const RunInfo> infoNumbered(std::uint64_t number) const override {
            return owner_->infoNumbered(static_cast<std::int64_t>(number));
        }

    private:
        const Recording* owner_;
    };

    /// The first column of the rows whose key lies between `first` and `last`.
    std::vector<std::string> blobs(const std::string& query, std::int64_t first, std::int64_t last) const {
        const std::scoped_lock lock(databaseMutex_);
        const auto fetch = [&] {
            SQLite::Statement select(database_, query + " BETWEEN ? AND ? ORDER BY rowid");
            select.bind(1, first);
            select.bind(2, last);
            std::vector<std::string> found;
            while (select.executeStep()) {
                found.push_back(select.getColumn(0).getString());
            }
            return found;
        };
        try {
            return fetch();
        } catch (const SQLite::Exception& error) {
            if (!needsRollingBack(error)) {
                throw;
            }
        }
        database_ = openDatabase(path_);
        std::vector<std::string> found = fetch();
        database_.exec("COMMIT");
        return found;
    }

    std::string blob(const std::string& query, std::int64_t key) const {
        std::vector<std::string> found = blobs(query, key, key);
        codec::expect(!found.empty(), "a part is missing");
        return std::move(found.front());
    }

    std::shared_ptr<const RunInfo> infoNumbered(std::int64_t number) const {
        if (info_ && number == newestInfo_) {
            return info_;
        }
        return infos_.get(number, [&] {
            const auto next = std::ranges::upper_bound(wholeInfos_, number);
            codec::expect(next != wholeInfos_.begin(), "a part is missing");
            const std::int64_t whole = *std::prev(next);
            RunInfo stored =
                codec::unpackInfo(format_, codec::expanded(blob("SELECT data FROM casts WHERE id", whole)));
            if (whole < number) {
                const auto changes = blobs("SELECT data FROM cast_changes WHERE id", whole + 1, number);
                codec::expect(whole + std::ssize(changes) == number, "a part is missing");
                for (const std::string& change : changes) {
                    codec::applyInfoChange(format_, codec::expanded(change), stored);
                }
                codec::checkInfo(stored);
            }
            codec::checkDescent(stored, info_ ? *info_ : stored);
            return stored;
        });
    }

    void readInfo() {
        for (SQLite::Statement select(database_, "SELECT id FROM casts ORDER BY id"); select.executeStep();) {
            wholeInfos_.push_back(newestInfo_ = select.getColumn(0).getInt64());
        }
        if (database_.tableExists("cast_changes")) {
            newestInfo_ =
                std::max(newestInfo_, database_.execAndGet("SELECT max(id) FROM cast_changes").getInt64());
        }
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
        provenance_ = {notes["title"],
                       notes["scenario"],
                       std::max(static_cast<Tick>(planned), ticks().last + 1),
                       std::filesystem::canonical(path_).parent_path(),
                       {notes["written_by"].substr(notes["written_by"].find(' ') + 1), notes["commit"]}};
        if (database_.tableExists("files") &&
            database_.execAndGet("SELECT count(*) FROM files").getInt64() > 0) {
            provenance_.pack = [path = std::filesystem::canonical(path_)] { return packStoredIn(path); };
        }
        if (notes.contains("unsettled")) {
            ending_ = std::make_shared<const Ending>(Ending{
                notes["result"], notes["fingerprint"],
                codec::unpackUnsettled(format_, codec::expanded(notes["unsettled"]), ticks().last, *info_)});
        }
    }

    std::filesystem::path path_;
    mutable SQLite::Database database_;
    mutable std::mutex databaseMutex_;
    mutable std::recursive_mutex timelineMutex_;
    mutable codec::BlockReader reader_;
    mutable codec::Cache<std::int64_t, RunInfo> infos_{16U << 20, &codec::weightOf};
    int format_ = 0;
    std::int64_t newestInfo_ = 0;
    /// The numbers of those that are not stored as changes, rising.
    std::vector<std::int64_t> wholeInfos_;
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

std::optional<std::string> tableWithForeignRow(const std::filesystem::path& path,
                                               const std::filesystem::path& other) {
    return whileReading(path, [&]() -> std::optional<std::string> {
        SQLite::Database database = openDatabase(path);
        database.exec("COMMIT");
        SQLite::Statement attach(database, "ATTACH ? AS other");
        attach.bind(1, other.string());
        attach.exec();
        for (const char* table :
             {"agents", "kinds", "message_types", "outcomes", "position_rows", "message_rows"}) {
            if (SQLite::Statement(database,
                                  fmt::format("SELECT * FROM main.{0} EXCEPT SELECT * FROM other.{0}", table))
                    .executeStep()) {
                return table;
            }
        }
        return std::nullopt;
    });
}

std::shared_ptr<const History> openRecording(const std::filesystem::path& path) {
    return whileReading(path, [&] { return std::make_shared<const Recording>(path); });
}

} // namespace antenna
