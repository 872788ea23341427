#include "core/recording/writer.hpp"

#include "core/base/output_file.hpp"
#include "core/recording/codec/block.hpp"
#include "core/recording/format.hpp"
#include "core/recording/plain_tables.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include <chrono>
#include <future>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

namespace antenna::recording {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds commitInterval{500};
/// While another program reads the file, the run goes on until this much awaits a commit.
constexpr int mostBytesUncommitted = 64 << 20;
/// A run info is stored as its changes, and whole again after so many, so that any can be had quickly.
constexpr int mostChangesInARow = 256;

void bindBlob(SQLite::Statement& statement, int place, const std::string& bytes) {
    statement.bind(place, bytes.data(), static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)));
}

SQLite::Database createDatabase(const std::filesystem::path& path) {
    SQLite::Database database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX);
    // With these the file is touched, and its journal counts, only during a commit. So a kill seldom leaves
    // work to undo, and a reader that cannot see our locks seldom believes that it has.
    database.exec(fmt::format("PRAGMA synchronous = NORMAL; PRAGMA cache_spill = OFF;"
                              "BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                              applicationId, codec::newestFormat, schema));
    return database;
}

} // namespace

/// The open file, always within a transaction.
struct Writer::Connection {
    /// All that is stored of a block's ticks.
    struct BlockOfTicks {
        codec::BlockPacker frames;
        Timeline timeline;
        PlainRows rows;
    };

    SQLite::Database database;
    PlainTables tables{database};
    BlockOfTicks block;
    /// Not kept alive, or the run would copy it for each change.
    std::weak_ptr<const RunInfo> info;
    codec::InfoMark infoMark;
    std::int64_t infos = 0;
    int changesInARow = 0;
    /// An event can add one, and only a whole run info holds the world.
    std::size_t obstacles = 0;
    std::set<std::string> filesKept;
    Waiting waiting;
    bool commitCanWait = false;
    /// The first tick is committed at once.
    Clock::time_point commitDue;
    /// Another thread stores the last block while the next is filled. It has the database until
    /// awaitStoring().
    std::future<void> storing;

    Connection(const std::filesystem::path& path, Waiting asked)
        : database(createDatabase(path)), waiting(std::move(asked)) {
        sqlite3_busy_handler(
            database.getHandle(),
            [](void* self, int tries) { return static_cast<Connection*>(self)->waitsAgain(tries) ? 1 : 0; },
            this);
    }

    bool waitsAgain(int tries) const {
        constexpr std::chrono::milliseconds pause{10};
        std::this_thread::sleep_for(pause);
        const auto waited = tries * pause;
        return commitCanWait ? waited < 5 * pause
                             : waited < std::chrono::seconds(2) || (waiting && waiting());
    }

    void awaitStoring() {
        if (storing.valid()) {
            storing.get();
        }
    }

    void note(const char* key, const auto& value) {
        awaitStoring();
        SQLite::Statement insert(database, "REPLACE INTO run VALUES(?, ?)");
        insert.bind(1, key);
        insert.bind(2, value);
        insert.exec();
    }

    void write(const Provenance& provenance) {
        note("written_by", "Antenna " + provenance.madeBy.release);
        note("commit", provenance.madeBy.commit);
        note("title", provenance.title);
        note("scenario", provenance.scenario);
        note("planned_ticks", provenance.plannedTicks);
        // The scenario gains its pokes, but its files are kept as they were when the run began.
        database.exec(fmt::format("DELETE FROM files WHERE name = '{}'", Pack::scenarioFile));
        for (const Pack pack = provenance.pack ? provenance.pack() : Pack();
             const auto& [name, content] : pack.files) {
            if (name == Pack::scenarioFile || filesKept.insert(name).second) {
                keep(name, content);
            }
        }
    }

    void keep(const std::string& name, const Pack::Content& content) {
        content([&](std::string_view piece) {
            SQLite::Statement insert(database, "INSERT INTO files VALUES(?, ?)");
            insert.bind(1, name);
            bindBlob(insert, 2, std::string(piece));
            insert.exec();
        });
    }

    void write(const Ending& ending) {
        note("result", ending.result);
        note("fingerprint", ending.fingerprint);
        SQLite::Statement insert(database, "INSERT INTO run VALUES('unsettled', ?)");
        bindBlob(insert, 1, codec::compressed(codec::packUnsettled(ending.unsettled)));
        insert.exec();
        PlainRows last = std::exchange(block.rows, {});
        last.add(ending.unsettled, -1);
        tables.add(last);
    }

    void add(const std::shared_ptr<const RunInfo>& next) {
        awaitStoring();
        tables.addNames(*next);
        const bool whole = infos == 0 || next->revision == 0 || changesInARow == mostChangesInARow ||
                           next->world.obstacles().size() != obstacles;
        SQLite::Statement insert(database, whole ? "INSERT INTO casts VALUES(?, ?)"
                                                 : "INSERT INTO cast_changes VALUES(?, ?)");
        insert.bind(1, ++infos);
        bindBlob(insert, 2,
                 whole ? codec::compressed(codec::packInfo(*next))
                       : codec::compressed(codec::packInfoChange(*next, infoMark), codec::Effort::Quick));
        insert.exec();
        changesInARow = whole ? 0 : changesInARow + 1;
        info = next;
        obstacles = next->world.obstacles().size();
        infoMark = {next->revision, next->names.size()};
    }

    void add(const Frame& frame) {
        if (frame.info != info.lock() || frame.info->revision != infoMark.revision) {
            add(frame.info);
        }
        block.frames.add(frame, static_cast<std::uint64_t>(infos), codec::Payloads::Json);
        block.timeline.add(frame);
        block.rows.add(frame);

        if (Clock::now() >= commitDue) {
            commitIfFree();
            commitDue = Clock::now() + commitInterval;
        } else if (block.frames.full()) {
            awaitStoring();
            // If the system has no thread to give, the block is stored when it is awaited.
            storing = std::async(std::launch::async | std::launch::deferred, &Connection::store, this,
                                 std::exchange(block, {}));
        }
    }

    void store(const BlockOfTicks& ticks) {
        if (ticks.timeline.moments.empty()) {
            return;
        }
        SQLite::Statement insert(database, "INSERT INTO blocks VALUES(?, ?, ?, ?)");
        insert.bind(1, ticks.timeline.first);
        bindBlob(insert, 2, codec::compressed(codec::packTimeline(ticks.timeline)));
        bindBlob(insert, 3, ticks.frames.packed(codec::Part::Traffic, codec::Effort::Thorough));
        bindBlob(insert, 4, ticks.frames.packed(codec::Part::States, codec::Effort::Thorough));
        insert.exec();
        tables.add(ticks.rows);
    }

    void endBlock() {
        awaitStoring();
        store(std::exchange(block, {}));
    }

    void commit() {
        endBlock();
        database.exec("COMMIT");
    }

    void commitIfFree() {
        endBlock();
        int uncommitted = 0;
        int peak = 0;
        sqlite3_db_status(database.getHandle(), SQLITE_DBSTATUS_CACHE_USED, &uncommitted, &peak, 0);
        commitCanWait = uncommitted < mostBytesUncommitted;
        const int outcome = database.tryExec("COMMIT; BEGIN");
        if (!std::exchange(commitCanWait, false) || outcome != SQLITE_BUSY) {
            database.check(outcome);
        }
    }

    std::string causeOf(const SQLite::Exception& error) const {
        int system = 0;
        sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_LAST_ERRNO, &system);
        return error.getErrorCode() == SQLITE_BUSY
                   ? "another program is still reading it, so it lacks the last ticks"
               : error.getErrorCode() == SQLITE_IOERR && system != 0 ? std::generic_category().message(system)
                                                                     : error.what();
    }
};

struct Writer::Parts {
    std::string name;
    Draft draft;
    /// Null once the file is finished or has failed.
    std::unique_ptr<Connection> connection;
    /// Whether the draft holds something worth keeping.
    bool kept = false;
};

Writer::Writer(const std::filesystem::path& path, const Provenance& provenance, Waiting waiting)
    : parts_(std::make_unique<Parts>(Parts{path.string(), Draft(path)})) {
    guarded([&] {
        parts_->connection = std::make_unique<Connection>(parts_->draft.path(), std::move(waiting));
        parts_->connection->write(provenance);
    });
}

Writer::~Writer() {
    if (!parts_->connection) {
        return;
    }
    if (!parts_->kept) {
        abandon();
        return;
    }
    try {
        parts_->connection->waiting = nullptr;
        parts_->connection->commit();
    } catch (const std::exception&) {
        // The run is failing already, and says why. The file stays as it was last committed.
        parts_->connection.reset();
    }
}

void Writer::add(const Frame& frame) {
    guarded([&] { parts_->connection->add(frame); });
    parts_->kept = true;
}

void Writer::finish(const Provenance& provenance, const Ending* ending) {
    if (!parts_->kept) {
        abandon();
        return;
    }
    guarded([&] {
        Connection& connection = *parts_->connection;
        connection.write(provenance);
        if (ending != nullptr) {
            connection.write(*ending);
        }
        connection.commit();
        parts_->connection.reset();
    });
}

void Writer::publish() {
    if (parts_->kept) {
        parts_->draft.publish();
    }
}

void Writer::abandon() noexcept {
    parts_->connection.reset();
    parts_->draft.discard();
}

std::filesystem::path Writer::placeOfTicks() const {
    return parts_->kept ? parts_->draft.path() : std::filesystem::path();
}

void Writer::guarded(FunctionRef<void()> work) {
    try {
        work();
    } catch (const std::exception& error) {
        const auto* refusal = dynamic_cast<const SQLite::Exception*>(&error);
        const std::string cause =
            refusal != nullptr && parts_->connection ? parts_->connection->causeOf(*refusal) : error.what();
        // Closing rolls back, so that no half-written tick is ever committed.
        parts_->connection.reset();
        if (!parts_->kept) {
            parts_->draft.discard();
        }
        throw std::runtime_error(fmt::format("{}: cannot be written: {}", parts_->name, cause));
    }
}

} // namespace antenna::recording
