#include "gui/app/launch/launch_options.hpp"

#include "agents/catalogue.hpp"
#include "core/base/text.hpp"
#include "gui/widgets/film.hpp"
#include "gui/widgets/picture.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"

#include <QFileInfo>
#include <fmt/format.h>

namespace antenna::gui {

namespace {

std::vector<Option> windowOptions() {
    return joined(
        {singleRunOptions(),
         controllerOptions(),
         {{"FILE", "",
           "A scenario, a built-in scenario's name, a track file, a recording or a sweep's folder"},
          setOption(),
          {"--compare", "A,B", "Show two strategies side by side; or with one, or a file, that beside FILE"},
          {"--tick", "N", "Show this tick (default: 0; in an exported chart, the last)"},
          {"--select", "NAMES", "Select these agents, as in T3,F7", true},
          {"--zoom", "FACTOR", "Enlarge the world, about the last agent selected"},
          {"--show", "OVERLAYS", "Draw these overlays, as in follower.radio", true},
          {"--hide", "OVERLAYS", "Leave these out, as in trails,legend", true},
          {"--trail", "TICKS", "How far back trails go, or permanent (default: 36)"},
          {"--theme", "THEME", "light or dark"},
          {"--play", "", "Start playing at once"},
          {"--export", "FILE", "Save a .png, .svg, .pdf, .mp4, .gif or .html, and open no window"},
          {"--picture", "NAME", "world, coverage, plots, timeline, sequence or sweep"},
          {"--size", "WxH", "The picture's size in pixels (default: 800x600)"},
          {"--frames", "FIRST:LAST[:STEP]", "Export these ticks, as a film or as numbered files"},
          {"--speed", "TICKS", "Ticks a second, in the window or in a film"},
          {"--label", "WHAT=TEXT", "Reword a sweep plot's x, y or title, or a line, by its name", true},
          {"--log", "AXES", "Make a sweep plot's x, y or xy logarithmic"},
          {"--metric", "NAME", "What a sweep's plot shows"},
          {"--against", "PATH", "The varied path along its x axis, or bytes_per_tick"}}});
}

QString textGiven(const Arguments& arguments, const char* flag) {
    return qt(arguments.text(flag).value_or(""));
}

[[noreturn]] void refuse(const Arguments& arguments, const char* flag, const std::string& expected) {
    throw InputError(
        Problem{.source = flag, .text = "must be " + expected + ", not " + inQuotes(*arguments.text(flag))});
}

/// Empty unless every part is a whole number from `least` to `most`.
std::vector<int> wholeNumbers(const QString& text, QChar separator, std::uint64_t least, std::uint64_t most) {
    std::vector<int> numbers;
    for (const QString& part : text.split(separator)) {
        const auto number = parseUnsigned(part.toStdString());
        if (!number || *number < least || *number > most) {
            return {};
        }
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers;
}

QStringList namesGiven(const Arguments& arguments, const char* flag) {
    QStringList items;
    for (const std::string& list : arguments.all(flag)) {
        items << qt(list).split(',', Qt::SkipEmptyParts);
    }
    return items;
}

void readExportOptions(const Arguments& arguments, LaunchOptions& options) {
    const bool film = Film::isNameOfOne(pathOf(options.exportPath));
    if (arguments.has("--export") && !film &&
        !QStringList{"png", "svg", "pdf", "html"}.contains(
            QFileInfo(options.exportPath).suffix().toLower())) {
        refuse(arguments, "--export", "a name that ends in .png, .svg, .pdf, .mp4, .gif or .html");
    }
    if (film && options.tick) {
        throw InputError("a film takes --frames, not --tick");
    }
    if (film && !Film::canBeMade()) {
        throw std::runtime_error(Film::needsFfmpeg);
    }
    for (const std::string flag : {"--picture", "--size", "--frames"}) {
        if (arguments.has(flag) && !arguments.has("--export")) {
            throw InputError(flag + " needs --export");
        }
    }
    if (arguments.has("--size")) {
        const auto sides = wholeNumbers(textGiven(arguments, "--size").toLower(), 'x', 1, largestPictureSide);
        if (sides.size() != 2) {
            refuse(arguments, "--size",
                   "a size such as 800x600, at most " + withCommas(largestPictureSide) + " a side");
        }
        options.size = {sides[0], sides[1]};
    }
    if (arguments.has("--frames")) {
        const auto parts = wholeNumbers(textGiven(arguments, "--frames"), ':', 0, limits::ticks);
        if (parts.size() < 2 || parts.size() > 3 || parts[1] < parts[0] ||
            (parts.size() == 3 && parts[2] == 0)) {
            refuse(arguments, "--frames", "ticks such as 0:500 or 0:500:5");
        }
        if (options.tick) {
            throw InputError("give --tick or --frames, not both");
        }
        options.frames = TickRange{parts[0], parts[1]};
        options.stride = parts.size() == 3 ? parts[2] : 1;
    }
}

} // namespace

Invocation parseWindowCommandLine(int argc, char** argv) {
    return parseCommandLine(
        argc, argv,
        Usage{"antenna-gui", "Shows a run in a window, or exports pictures of it", windowOptions()});
}

LaunchOptions::LaunchOptions(const Arguments& arguments)
    : request(scenarioRequestFrom(arguments, arguments.text("FILE").value_or(defaultScenario))),
      namesFile(arguments.has("FILE")), tick(arguments.whole("--tick", 0, limits::ticks)),
      selected(namesGiven(arguments, "--select")), shown(namesGiven(arguments, "--show")),
      hidden(namesGiven(arguments, "--hide")), play(arguments.has("--play")),
      exportPath(textGiven(arguments, "--export")), picture(textGiven(arguments, "--picture")) {
    for (const std::string name : {"metric", "against", "label", "log", "controller", "controller-timeout"}) {
        forPanels[qt(name)] = qt(fmt::format("{}", fmt::join(arguments.all("--" + name), "\n")));
    }
    if (const auto text = arguments.text("--speed")) {
        speed = parseNumber(*text);
        if (!speed || *speed < 0.1 || *speed > 1000) {
            refuse(arguments, "--speed", "a number from 0.1 to 1,000");
        }
    }
    if (const auto name = arguments.text("--theme")) {
        if (name != "light" && name != "dark") {
            refuse(arguments, "--theme", "light or dark");
        }
        dark = name == "dark";
    }
    if (const auto factor = arguments.text("--zoom")) {
        zoom = parseNumber(*factor);
        if (!zoom || *zoom <= 0) {
            refuse(arguments, "--zoom", "a number above 0");
        }
    }
    if (const QString text = textGiven(arguments, "--compare"); arguments.has("--compare")) {
        compared = QFileInfo::exists(text) ? QStringList{text} : text.split(',');
        if (compared.size() > 2 || compared.contains("")) {
            refuse(arguments, "--compare", "two strategies such as blacklist,relay, or one, or a file");
        }
        if (compared.size() == 2 && request.overrides.strategy) {
            throw InputError("give --strategy or two strategies to --compare, not both");
        }
    }
    if (const auto text = arguments.text("--trail")) {
        const auto ticks = wholeNumbers(qt(*text), ',', 1, limits::ticks);
        if (text != "permanent" && ticks.size() != 1) {
            refuse(arguments, "--trail", "a number of ticks, or permanent");
        }
        trail = ticks.empty() ? Layers::permanentTrail : ticks.front();
    }
    readExportOptions(arguments, *this);
}

} // namespace antenna::gui
