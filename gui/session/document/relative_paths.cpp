#include "gui/session/document/relative_paths.hpp"

#include "gui/widgets/forms/entries.hpp"

namespace antenna::gui {
namespace {

namespace fs = std::filesystem;

struct Move {
    fs::path from;
    fs::path file;

    void repoint(Json& text) const {
        const fs::path path = text.get<std::string>();
        std::error_code missing;
        if (fs::equivalent(from / path, file, missing)) {
            throw InputError(Problem{.source = file.string(),
                                     .text = "the scenario reads this file; choose another name"});
        }
        if (path.is_relative() && !fs::equivalent(from, file.parent_path(), missing)) {
            // By the real folders, since ".." does not lead back through a symbolic link.
            const fs::path folder = fs::proximate((from / path).parent_path(), file.parent_path());
            text = (folder / path.filename()).lexically_normal().generic_string();
        }
    }

    void repointTracks(Json& sections, const Catalogue& catalogue) const {
        for (const Section& section : catalogue.sections) {
            if (!sections.contains(section.name)) {
                continue;
            }
            for (Json& group : sections[section.name]) {
                if (valueIn(group, "tracks").is_string()) {
                    repoint(group["tracks"]);
                } else if (valueIn(valueIn(group, "tracks"), "file").is_string()) {
                    repoint(group["tracks"]["file"]);
                }
            }
        }
    }
};

} // namespace

Json writtenFor(const Scenario& scenario, const fs::path& file) {
    const fs::path& folder = scenario.source().folder;
    const Move move{folder.empty() ? fs::current_path() : fs::absolute(folder), fs::absolute(file)};
    Json written = scenario.written();
    move.repointTracks(written, scenario.catalogue());
    if (written.contains("events")) {
        for (Json& event : written["events"]) {
            if (event.contains("add")) {
                move.repointTracks(event["add"], scenario.catalogue());
            }
        }
    }
    const Json& schema = valueIn(written, "$schema");
    if (schema.is_string() && schema.get<std::string>().find(':') == std::string::npos) {
        move.repoint(written["$schema"]);
    }
    return written;
}

} // namespace antenna::gui
