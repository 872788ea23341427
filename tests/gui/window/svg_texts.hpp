#pragma once

#include "tests/support/program.hpp"

#include <QByteArray>
#include <QStringList>
#include <QXmlStreamReader>

namespace antenna::test {

/// Empty if the file is not well formed.
inline QStringList textsInSvg(const std::filesystem::path& path) {
    QXmlStreamReader reader(QByteArray::fromStdString(contentOf(path)));
    QStringList texts;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            texts << reader.readElementText();
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

} // namespace antenna::test
