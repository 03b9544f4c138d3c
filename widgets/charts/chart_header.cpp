#include "widgets/charts/chart_notes.h"
#include "widgets/charts/heat_map.h"

namespace rw {
namespace {

constexpr double kLegendTop = 32;

std::vector<LegendEntry> legendOf(const Chart& chart, const Theme& theme) {
    std::vector<LegendEntry> entries;
    for (const Series& series : chart.series) {
        if (!series.name.empty() && !series.points.empty()) {
            entries.push_back({qs(series.name), theme.color(series.hue),
                               series.style != Style::Bars && series.style != Style::Points,
                               series.style == Style::Dashed || series.style == Style::Ghost});
        }
    }
    for (const GanttSeries& series : chart.gantt) {
        if (!series.name.empty() && !series.spans.empty()) {
            entries.push_back({qs(series.name), theme.color(series.hue), false, false});
        }
    }
    if (std::ranges::find(chart.markers, MarkerKind::Reference, &Marker::kind) != chart.markers.end() &&
        entries.size() == 1) {
        return entries; // says what the line is, beside the marked points
    }
    return entries.size() > 1 || (!entries.empty() && (entries[0].isDashed || entries[0].color == theme.alert))
               ? entries
               : std::vector<LegendEntry>();
}

} // namespace

int chartHeaderHeight(const Chart& chart, int cardWidth, const Theme& theme) {
    const int legend =
        paintLegend(nullptr, QRectF(0, 0, cardWidth - (2 * kCardPadding), 0), legendOf(chart, theme), theme);
    const bool hasLabelOnTop =
        std::ranges::any_of(chart.guides, [&chart](const Guide& guide) { return guide.isOnX != chart.isSideways; });
    return static_cast<int>(kLegendTop) + (chart.heatMap ? kLegendLineHeight : legend) + (hasLabelOnTop ? 20 : 12);
}

void paintChartHeader(QPainter& painter, const Chart& chart, const QRectF& card, const Theme& theme) {
    paintCardTitle(painter, card, qs(chart.title), theme);
    if (chart.heatMap) {
        paintHeatLegend(painter, *chart.heatMap, card.topLeft() + QPointF(kCardPadding, kLegendTop), theme);
    }
    paintLegend(&painter, card.adjusted(kCardPadding, kLegendTop, -kCardPadding, 0), legendOf(chart, theme), theme);
}

} // namespace rw
