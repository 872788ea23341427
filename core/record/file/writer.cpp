#include "core/record/file/writer.hpp"

#include "core/record/codec/block.hpp"
#include "core/record/file/draft.hpp"
#include "core/record/file/format.hpp"
#include "core/record/file/plain_tables.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <chrono>

namespace antenna::recording {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds commitInterval{500};
/// How long a commit waits for someone who is reading the file meanwhile.
constexpr int writerPatienceMs = 600'000;

void bindBlob(SQLite::Statement& statement, int place, const std::string& bytes) {
    statement.bind(place, bytes.data(), static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)));
}

SQLite::Database createDatabase(const std::filesystem::path& path) {
    SQLite::Database database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX, writerPatienceMs);
    // Without spilling, the file is touched only while committing, so a kill seldom leaves work to undo.
    database.exec(fmt::format("PRAGMA synchronous = OFF; PRAGMA cache_spill = OFF;"
                              "BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                              applicationId, codec::newestFormat, schema));
    return database;
}

} // namespace

/// The open file, always within a transaction.
struct Writer::Connection {
    SQLite::Database database;
    PlainTables tables{database};
    codec::BlockPacker block;
    Timeline timeline;
    std::shared_ptr<const RunInfo> info;
    std::int64_t infos = 0;
    /// The first tick is committed at once.
    Clock::time_point commitDue;

    explicit Connection(const std::filesystem::path& path) : database(createDatabase(path)) {}

    void note(const char* key, const auto& value) {
        SQLite::Statement insert(database, "REPLACE INTO run VALUES(?, ?)");
        insert.bind(1, key);
        insert.bind(2, value);
        insert.exec();
    }

    void write(const Provenance& provenance) {
        note("written_by", "Antenna " ANTENNA_VERSION);
        note("title", provenance.title);
        note("scenario", provenance.scenario);
        note("planned_ticks", provenance.plannedTicks);
    }

    void write(const Ending& ending) {
        note("result", ending.result);
        note("fingerprint", ending.fingerprint);
        SQLite::Statement insert(database, "INSERT INTO run VALUES('unsettled', ?)");
        bindBlob(insert, 1, codec::compressed(codec::packUnsettled(ending.unsettled)));
        insert.exec();
        tables.add(ending.unsettled, -1);
    }

    void add(const Frame& frame) {
        if (frame.info != info) {
            info = frame.info;
            SQLite::Statement insert(database, "INSERT INTO casts VALUES(?, ?)");
            insert.bind(1, ++infos);
            bindBlob(insert, 2, codec::compressed(codec::packInfo(*info)));
            insert.exec();
        }
        block.add(frame, static_cast<std::uint64_t>(infos), codec::Payloads::Json);
        timeline.add(frame);
        tables.add(frame);

        if (Clock::now() >= commitDue) {
            commit();
            database.exec("BEGIN");
            commitDue = Clock::now() + commitInterval;
        } else if (block.full()) {
            endBlock();
        }
    }

    void endBlock() {
        if (timeline.moments.empty()) {
            return;
        }
        SQLite::Statement insert(database, "INSERT INTO blocks VALUES(?, ?, ?, ?)");
        insert.bind(1, timeline.first);
        bindBlob(insert, 2, codec::compressed(codec::packTimeline(timeline)));
        bindBlob(insert, 3, block.packed(codec::Part::Traffic, codec::Effort::Thorough));
        bindBlob(insert, 4, block.packed(codec::Part::States, codec::Effort::Thorough));
        insert.exec();
        block = {};
        timeline = {};
    }

    void commit() {
        endBlock();
        database.exec("COMMIT");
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

Writer::Writer(const std::filesystem::path& path, const Provenance& provenance)
    : parts_(std::make_unique<Parts>(Parts{path.string(), Draft(path)})) {
    guarded([&] {
        parts_->connection = std::make_unique<Connection>(parts_->draft.path());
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
        connection.commit();
        // The last commit waits for the disk, since the file is about to replace an earlier one.
        connection.database.exec("PRAGMA synchronous = NORMAL; BEGIN");
        connection.write(provenance);
        if (ending != nullptr) {
            connection.write(*ending);
        }
        connection.commit();
        parts_->connection.reset();
        parts_->draft.publish();
    });
}

void Writer::abandon() noexcept {
    parts_->connection.reset();
    parts_->draft.discard();
}

bool Writer::holdsTicks() const {
    return parts_->kept;
}

const std::filesystem::path& Writer::draftPath() const {
    return parts_->draft.path();
}

void Writer::guarded(FunctionRef<void()> work) {
    try {
        work();
    } catch (const std::exception& error) {
        // Closing rolls back, so that no half-written tick is ever committed.
        parts_->connection.reset();
        if (!parts_->kept) {
            parts_->draft.discard();
        }
        throw std::runtime_error(fmt::format("{}: cannot be written: {}", parts_->name, error.what()));
    }
}

} // namespace antenna::recording
