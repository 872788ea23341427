#include "core/scenario/pack.hpp"

#include "core/base/output_file.hpp"
#include "core/base/text.hpp"
#include "core/import/maps/map.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace antenna {
namespace {

Pack::Content contentOfText(std::string text) {
    return [text = std::move(text)](FunctionRef<void(std::string_view)> take) { take(text); };
}

Pack::Content contentOfFile(std::filesystem::path path) {
    return [path = std::move(path)](FunctionRef<void(std::string_view)> take) {
        std::ifstream file(path, std::ios::binary);
        std::string piece(std::min<std::size_t>(std::filesystem::file_size(path) + 1, 16 << 20), '\0');
        do {
            take({piece.data(),
                  static_cast<std::size_t>(file.read(piece.data(), std::ssize(piece)).gcount())});
        } while (file);
        if (!file.eof()) {
            throw InputError(Problem{.source = path.string(), .text = "cannot be read"});
        }
    };
}

/// Calls visit(keys, behaviour) for each follower group's strategy that the catalogue knows.
void forEachFollowerStrategy(ScenarioDocument& document, const auto& visit) {
    for (const ScenarioDocument::Group& group : document.groups()) {
        if (group.section->name != "followers" || !group.keys->contains("strategy")) {
            continue;
        }
        Json& keys = const_cast<Json&>(*group.keys)["strategy"];
        if (const auto* behaviour = behaviourNamedBy(keys, families::followerStrategy, *document.catalogue)) {
            visit(keys, *behaviour);
        }
    }
}

} // namespace

Pack Pack::of(const ScenarioDocument& document) {
    Packer packer;
    packer.add(document);
    Pack pack = packer.pack();
    pack.files[scenarioFile] = contentOfText(packer.textOf(document));
    return pack;
}

Pack Pack::inputsIn(const std::filesystem::path& folder) {
    Pack pack;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::filesystem::path name = entry.path().lexically_relative(folder);
        const std::string top = name.parent_path().string();
        if (entry.is_regular_file() && (top == codeFolder || top == "files" || top.starts_with("files-"))) {
            pack.files[name.string()] = contentOfFile(entry.path());
        }
    }
    return pack;
}

void Pack::writeTo(const std::filesystem::path& folder) const {
    for (const auto& [name, content] : files) {
        if (const std::filesystem::path path = name; !path.has_filename() || path.is_absolute() ||
                                                     std::count(path.begin(), path.end(), "..") > 0 ||
                                                     name.find('\0') != std::string::npos) {
            throw InputError(
                fmt::format("it holds a file called {}, which would lie outside its folder", inQuotes(name)));
        }
    }
    for (const auto& [name, content] : files) {
        const std::filesystem::path path = folder / name;
        if (std::filesystem::exists(path)) {
            continue;
        }
        std::filesystem::create_directories(path.parent_path());
        // Under another name until it is whole, since a file that is there is never written again.
        const std::filesystem::path draft = path.parent_path() / ".partial";
        OutputFile file(draft);
        content([&](std::string_view piece) { file.write(piece); });
        file.flush();
        std::filesystem::rename(draft, path);
    }
}

void Packer::add(ScenarioDocument document) {
    document.json.erase("$schema");
    document.replaceFiles([&](const std::filesystem::path& path) {
        place(document.folder / path);
        return path.string();
    });
    forEachFollowerStrategy(document, [&](const Json& /*keys*/, const Behaviour& behaviour) {
        for (const auto& [name, text] : behaviour.code.files) {
            pack_.files.try_emplace(fmt::format("{}/{}", Pack::codeFolder, name), contentOfText(text));
        }
    });
}

void Packer::place(const std::filesystem::path& file) {
    if (std::error_code gone; places_.contains(file) || !std::filesystem::is_regular_file(file, gone)) {
        return;
    }
    const std::string name = file.filename().string();
    const auto image = imageOfMap(file);
    const std::string imageName = image ? image->filename().string() : name;
    const int number = std::max(lastFolders_[name], lastFolders_[imageName]) + 1;
    lastFolders_[name] = lastFolders_[imageName] = number;
    const std::string folder = number == 1 ? "files/" : fmt::format("files-{}/", number);
    places_[file] = folder + name;
    pack_.files[folder + name] = image ? contentOfText(mapBesideItsImage(file)) : contentOfFile(file);
    if (std::error_code gone; image && std::filesystem::is_regular_file(*image, gone)) {
        pack_.files[folder + imageName] = contentOfFile(*image);
    }
}

std::string Packer::textOf(ScenarioDocument document, const std::string& root) const {
    document.json.erase("$schema");
    document.replaceFiles([&](const std::filesystem::path& path) {
        const auto place = places_.find(document.folder / path);
        return place != places_.end() ? root + place->second
                                      : std::filesystem::absolute(document.folder / path).string();
    });
    forEachFollowerStrategy(document, [](Json& keys, const Behaviour& behaviour) {
        if (behaviour.code.isClass) {
            keys = keys.is_object() ? keys : Json::object();
            keys["type"] = "external";
            keys[Pack::classKey] = behaviour.name;
        }
    });
    return prettyJson(document.json);
}

} // namespace antenna
