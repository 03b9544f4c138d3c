#include "widgets/help/manual_document.h"

#include "widgets/help/manual_pages.h"
#include "widgets/theme/theme.h"

#include <QGuiApplication>
#include <QTextBlock>
#include <QTextList>
#include <QTextTable>

#include <cmath>
#include <numeric>

namespace rw {
namespace {

constexpr int kBodyPixels = 14;
constexpr int kCellPixels = 13;
constexpr int kLinePercent = 125;

bool isFenced(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

/// Puts each block of code in a tinted frame.
void frameCode(QTextDocument& document) {
    QTextFrameFormat format;
    format.setBackground(currentTheme().window);
    format.setPadding(1.5 * kGrid);
    format.setBottomMargin(2 * kGrid);
    std::vector<QTextCursor> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (isFenced(block) && !isFenced(block.previous())) {
            runs.emplace_back(block);
        }
        if (isFenced(block)) {
            runs.back().setPosition(block.position() + block.length() - 1, QTextCursor::KeepAnchor);
        }
    }
    for (QTextCursor& run : runs) {
        run.insertFrame(format);
    }
}

bool isCodeLine(const QTextBlock& block) {
    const QTextCursor cursor(block);
    return cursor.currentFrame() != block.document()->rootFrame() && cursor.currentTable() == nullptr;
}

QFont codeFont(int pixels) {
    QFont font(QStringList{"DejaVu Sans Mono", "Menlo", "Consolas", "monospace"});
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(pixels);
    return font;
}

/// Qt would give a column of keys as much room as one of sentences.
QList<QTextLength> columnWidthsOf(const QTextTable& table) {
    QList<double> weights;
    for (int column = 0; column < table.columns(); ++column) {
        qsizetype characters = 0;
        qsizetype longestWord = 0;
        for (int row = 0; row < table.rows(); ++row) {
            const QString text = table.cellAt(row, column).firstCursorPosition().block().text();
            characters += text.size();
            for (const QString& word : text.split(' ')) {
                longestWord = std::max(longestWord, word.size());
            }
        }
        const double meanLength = static_cast<double>(characters) / table.rows();
        weights << 3 + std::max(static_cast<double>(longestWord), std::min(meanLength, 5 * std::sqrt(meanLength)));
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    QList<QTextLength> widths;
    for (const double weight : weights) {
        widths << QTextLength(QTextLength::PercentageLength, 100 * weight / total);
    }
    return widths;
}

void styleTable(QTextTable& table) {
    const Theme& theme = currentTheme();
    QTextTableFormat format;
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(kGrid);
    format.setBottomMargin(2 * kGrid);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 99)); // at 100, rounding brings a scroll bar
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            table.splitCell(row, column, 1, 1); // Qt merges an empty cell into its neighbour
            QTextTableCellFormat cell;
            cell.setBottomBorder(1);
            cell.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            cell.setBottomBorderBrush(theme.border);
            if (row == 0) {
                cell.setBackground(theme.window);
            }
            table.cellAt(row, column).setFormat(cell);
        }
    }
    format.setColumnWidthConstraints(columnWidthsOf(table));
    table.setFormat(format);
}

} // namespace

ManualDocument::ManualDocument(QString page, QObject* parent) : QTextDocument(parent), page_(std::move(page)) {
    setUndoRedoEnabled(false);
    setDefaultFont(uiFont(kBodyPixels));
    const QString text = QString::fromUtf8(manualFile(page_));
    if (page_.endsWith(".md")) {
        setMarkdown(text, MarkdownFeatures(MarkdownDialectGitHub) | MarkdownNoHTML);
    } else {
        setDefaultFont(codeFont(kCellPixels));
        setPlainText(text);
    }
    setDocumentMargin(3 * kGrid);
    setIndentWidth(3 * kGrid);
    if (!page_.endsWith(".md")) {
        return;
    }
    QTextCursor batch(this);
    frameCode(*this);
    batch.beginEditBlock();
    for (QTextFrame* frame : rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table);
        }
    }
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
    }
    batch.endEditBlock();
}

void ManualDocument::styleBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    QTextCharFormat base;
    base.setFont(uiFont(kBodyPixels));
    format.setTopMargin(0);
    format.setBottomMargin(block.textList() != nullptr ? kGrid * 0.75 : kGrid * 1.25);
    format.setLineHeight(kLinePercent, QTextBlockFormat::ProportionalHeight);
    if (const int level = format.headingLevel(); level > 0) {
        constexpr std::array kHeadingPixels{26, 19, 15};
        base.setFont(uiFont(kHeadingPixels.at(static_cast<std::size_t>(std::min(level, 3) - 1)), QFont::DemiBold));
        headings_.push_back({block.text(), anchorOf(block.text()), level});
        base.setAnchor(true);
        base.setAnchorNames({headings_.back().anchor});
        format.setTopMargin(level == 1 ? 0 : 2.5 * kGrid);
        format.setBottomMargin(kGrid / 2.0);
    } else if (const QTextTable* table = cursor.currentTable()) {
        base.setFont(uiFont(kCellPixels, table->cellAt(cursor).row() == 0 ? QFont::DemiBold : QFont::Normal));
        format.setBottomMargin(0);
        format.setLineHeight(0, QTextBlockFormat::SingleHeight);
    } else if (isCodeLine(block)) {
        base.setFont(codeFont(kCellPixels));
        format.setNonBreakableLines(false);
        format.setIndent(0);
        format.setBottomMargin(0);
    } else if (block.text().isEmpty()) { // Qt puts one beside each table and frame
        format.setBottomMargin(0);
        format.setLineHeight(1, QTextBlockFormat::FixedHeight);
    } else if (block.text().contains(QChar::ObjectReplacementCharacter)) {
        format.setLineHeight(0, QTextBlockFormat::SingleHeight);
        format.setBottomMargin(2 * kGrid);
    }
    cursor.setBlockFormat(format);
    styleText(block, base);
}

void ManualDocument::styleText(const QTextBlock& block, const QTextCharFormat& base) {
    QTextCursor cursor(block);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        const QTextCharFormat& old = range.format;
        if (old.isImageFormat()) {
            links_ << old.toImageFormat().name();
            pictures_.push_back(block.position() + range.start);
            continue;
        }
        QTextCharFormat format = base;
        if (old.fontFixedPitch() && !isCodeLine(block) && !base.isAnchor()) {
            format.setFont(codeFont(base.font().pixelSize() - 1));
        }
        if (old.fontWeight() > QFont::Normal) {
            format.setFontWeight(QFont::DemiBold);
        }
        format.setFontItalic(old.fontItalic());
        if (!old.anchorHref().isEmpty()) {
            links_ << old.anchorHref();
            format.setAnchor(true);
            format.setAnchorHref(old.anchorHref());
            format.setForeground(currentTheme().accent);
        }
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

QImage ManualDocument::pictureAt(const QString& link) const {
    const std::optional<ManualPlace> place = followManualLink(page_, link);
    QImage picture = QImage::fromData(place ? manualFile(place->page) : QByteArray(), "PNG");
    if (picture.isNull()) { // given none, Qt would try the link as a file's name
        picture = QImage(1, 1, QImage::Format_ARGB32);
        picture.fill(Qt::transparent);
    }
    return picture;
}

void ManualDocument::fitPictures(int width) {
    const qreal ratio = qGuiApp->devicePixelRatio();
    for (const int position : pictures_) {
        QTextCursor cursor(this);
        cursor.setPosition(position);
        cursor.setPosition(position + 1, QTextCursor::KeepAnchor);
        QTextImageFormat format = cursor.charFormat().toImageFormat();
        const QImage whole = pictureAt(format.name());
        const int shown = std::clamp(width, 1, whole.width());
        // The layout's own scaling is coarse.
        addResource(ImageResource, QUrl(format.name()),
                    whole.scaledToWidth(qRound(shown * ratio), Qt::SmoothTransformation));
        format.setWidth(shown);
        cursor.setCharFormat(format);
    }
}

QVariant ManualDocument::loadResource(int /*type*/, const QUrl& name) {
    return pictureAt(name.toString());
}

} // namespace rw
