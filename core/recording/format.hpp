#pragma once

#include <string_view>

// The SQLite side of a recording. docs/recordings.md describes it for users.
namespace antenna::recording {

/// "Antn", in the file's header. The user_version there is the format.
inline constexpr int applicationId = 0x416E746E;
inline constexpr std::string_view databaseMagic = "SQLite format 3";

/// Whether these are the first bytes of a recording, sound or not.
inline bool beginsRecording(std::string_view start) {
    constexpr std::size_t idAt = 68;
    return start.starts_with(databaseMagic) && start.size() > idAt && start.substr(idAt, 4) == "Antn";
}

/// Antenna replays `run`, `casts` (the run infos), `cast_changes` and `blocks`, and `files` is a Pack in
/// pieces. The rest is written for other programs, and only `verify` reads it.
inline constexpr const char* schema = R"(
CREATE TABLE run(key TEXT PRIMARY KEY, value);
CREATE TABLE casts(id INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE cast_changes(id INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE blocks(first_tick INTEGER PRIMARY KEY, timeline BLOB, traffic BLOB, states BLOB);

CREATE TABLE files(name TEXT, data BLOB);
CREATE TABLE agents(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE kinds(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE message_types(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE outcomes(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE message_rows(message INTEGER, sent INTEGER, type INTEGER, sender INTEGER, recipient INTEGER,
                          outcome INTEGER, read INTEGER, bytes INTEGER);
CREATE TABLE position_rows(tick INTEGER, agent INTEGER, kind INTEGER, x REAL, y REAL, following INTEGER,
                           PRIMARY KEY(tick, agent)) WITHOUT ROWID;

CREATE VIEW messages AS
  SELECT m.message AS message, m.sent AS sent, t.name AS type, s.name AS "from", r.name AS "to",
         o.name AS outcome, m.read AS read, m.bytes AS bytes
  FROM message_rows m
  LEFT JOIN message_types t ON t.id = m.type
  LEFT JOIN agents s ON s.id = m.sender
  LEFT JOIN agents r ON r.id = m.recipient
  LEFT JOIN outcomes o ON o.id = m.outcome;
CREATE VIEW positions AS
  SELECT p.tick AS tick, a.name AS agent, k.name AS kind, p.x AS x, p.y AS y, f.name AS "following"
  FROM position_rows p
  LEFT JOIN agents a ON a.id = p.agent
  LEFT JOIN kinds k ON k.id = p.kind
  LEFT JOIN agents f ON f.id = p.following;
)";

} // namespace antenna::recording
