#include "core/math/totals.h"
#include "core/results/format.h"
#include "core/topics/tables.h"
#include "core/topics/views.h"

#include <fmt/format.h>

namespace rw {
namespace {

/// One fleet's GPU fabric, built as one kind.
struct KindOutcome {
    FabricKind kind = FabricKind::RailOptimized;
    FleetFabric design;
    Count optics = 0;
    double kw = 0;
    double switchPrice = 0;
    double linkPrice = 0;

    double price() const { return switchPrice + linkPrice; }
};

std::optional<KindOutcome> tryKind(const Plan& whole, const std::string& name, FabricKind kind) {
    Fleet fleet = whole.fleets.at(name);
    if (fleet.fabric.kind != kind) {
        fleet.fabric.kind = kind;
        fleet.fabric.torus.reset();
    }
    Plan plan{.buildings = {{fleet.building, whole.buildings.at(fleet.building)}},
              .fleets = {{name, fleet}},
              .support = whole.support,
              .network = whole.network,
              .catalog = whole.catalog};
    const SharedEvaluation evaluation = evaluateIfValid(std::move(plan));
    if (!evaluation) {
        return std::nullopt; // a torus fleet may name a switch that can't run its ports
    }
    KindOutcome outcome{kind, evaluation->fabrics().front()};
    outcome.kw = outcome.design.sumOverSwitches(Property::PowerKw);
    outcome.switchPrice = outcome.design.sumOverSwitches(Property::Price);
    for (const CableRun& run : evaluation->cableRuns()) {
        if (run.network == Network::Compute) {
            outcome.optics += run.optics();
            outcome.kw += run.kw();
            outcome.linkPrice += run.price();
        }
    }
    return outcome;
}

std::vector<KindOutcome> tryKinds(const Plan& plan, const std::string& fleet) {
    std::vector<KindOutcome> outcomes;
    for (std::size_t kind = 0; kind < choicesOf(FabricKind{}).size(); ++kind) {
        if (std::optional<KindOutcome> outcome = tryKind(plan, fleet, static_cast<FabricKind>(kind))) {
            outcomes.push_back(std::move(*outcome));
        }
    }
    return outcomes;
}

std::vector<Column> kindColumns() {
    return {{"fleet", "Fleet", Unit::None, true},
            {"kind", "Kind"},
            {"switches", "Switches", Unit::Count},
            {"optics", "Optics", Unit::Count},
            {"kw", "Power", Unit::Kw},
            {"cost", "Cost", Unit::Usd},
            {"diameter_hops", "Most hops", Unit::Count},
            {"mean_hops", "Mean hops"},
            {"bisection_gbps", "Bisection", Unit::Gbps},
            {"link_lost_gpus", "Link fails: GPUs lost", Unit::Count},
            {"link_slowed_gpus", "Link fails: slowed", Unit::Count},
            {"switch_lost_gpus", "Switch fails: GPUs lost", Unit::Count},
            {"switch_slowed_gpus", "Switch fails: slowed", Unit::Count}};
}

Row rowOf(const std::string& fleet, const KindOutcome& outcome) {
    const FleetFabric& design = outcome.design;
    const auto ifSwitched = [&design](Count gpus) { return design.switches() > 0 ? Value(gpus) : Value(); };
    return {fleet,
            choiceOf(outcome.kind),
            design.switches(),
            outcome.optics,
            outcome.kw,
            outcome.price(),
            design.diameterHops,
            design.meanHops,
            design.bisectionGbps,
            design.failedLink.lostGpus,
            design.failedLink.slowedGpus,
            ifSwitched(design.failedSwitch.lostGpus),
            ifSwitched(design.failedSwitch.slowedGpus)};
}

std::vector<Chart> kindCharts(const std::vector<KindOutcome>& outcomes, FabricKind planned) {
    Chart cost{.title = "Cost of the GPU fabric",
               .y = {.label = "Switches, optics and cables", .unit = Unit::Usd},
               .isSideways = true,
               .series = {{"Switches", kNetworkHue, Style::Bars}, {"Optics and cables", kLinkHue, Style::Bars}}};
    Chart bisection{.title = "Bandwidth between the halves of a fabric",
                    .y = {.label = "Bisection bandwidth", .unit = Unit::Gbps},
                    .isSideways = true};
    for (const KindOutcome& outcome : outcomes) {
        const auto place = static_cast<double>(cost.x.categories.size());
        const std::string name = labelOf(outcome.kind) + (outcome.kind == planned ? " (plan)" : "");
        cost.x.categories.push_back(name);
        cost.series[0].points.push_back({place, outcome.switchPrice});
        cost.series[1].points.push_back({place, outcome.linkPrice});
        cost.barLabels.push_back(formatValue(outcome.price(), Unit::Usd));
        bisection.addBar(name, outcome.design.bisectionGbps, outcome.kind == planned ? Hue::Blue : Hue::Grey,
                         formatValue(outcome.design.bisectionGbps, Unit::Gbps));
    }
    return {std::move(cost), std::move(bisection)};
}

} // namespace

Table fabricKindsTable(const Evaluation& evaluation) {
    return {.columns = kindColumns(), .forEachRow = [&evaluation](const RowSink& sink) {
                for (const auto& entry : evaluation.plan().fleets) {
                    for (const KindOutcome& outcome : tryKinds(evaluation.plan(), entry.first)) {
                        sink(rowOf(entry.first, outcome));
                    }
                }
            }};
}

ViewContent fabricKindsContent(const Subject& subject) {
    const std::optional<std::size_t> index = subject.fleet();
    if (!index || subject.evaluation.sizing().fleets[*index].gpus == 0) {
        return {.answer = "There are no GPUs to join.", .isIllustrative = true};
    }
    const FleetSizing& fleet = subject.evaluation.sizing().fleets[*index];
    const FabricKind plannedKind = fleet.inputs->fabric.kind;
    const std::vector<KindOutcome> outcomes = tryKinds(subject.plan(), fleet.name);
    const KindOutcome& planned = *std::ranges::find(outcomes, plannedKind, &KindOutcome::kind);
    const KindOutcome& cheapest = *std::ranges::min_element(outcomes, {}, &KindOutcome::price);

    ViewContent content{
        .caveat =
            "Hops count cables. A rail-only fabric sends traffic between rails over NVLink "
            "first, and a torus needs adapters that route, which are not priced. Circuits hold one pattern at a time."};
    const std::string owner = subject.plan().fleets.size() > 1 ? fleet.name + ": " : "";
    if (!subject.showsCosts) {
        content.answer = fmt::format("{}The planned fabric has {} between its halves.", owner,
                                     formatValue(planned.design.bisectionGbps, Unit::Gbps));
    } else if (!exceeds(planned.price(), cheapest.price())) {
        content.answer = fmt::format("{}No kind is cheaper than the planned fabric, at {}.", owner,
                                     formatValue(planned.price(), Unit::Usd));
    } else {
        content.answer = fmt::format("{}The planned fabric costs {} for {} between its halves. {} is the cheapest, at "
                                     "{} for {}.",
                                     owner, formatValue(planned.price(), Unit::Usd),
                                     formatValue(planned.design.bisectionGbps, Unit::Gbps), labelOf(cheapest.kind),
                                     formatValue(cheapest.price(), Unit::Usd),
                                     formatValue(cheapest.design.bisectionGbps, Unit::Gbps));
    }
    content.charts = kindCharts(outcomes, plannedKind);
    content.tables = {{"fabric-kinds", "Fabric kinds side by side", kindColumns(),
                       [outcomes, name = fleet.name](const RowSink& sink) {
                           for (const KindOutcome& outcome : outcomes) {
                               sink(rowOf(name, outcome));
                           }
                       }}};
    return content;
}

} // namespace rw
