#include "widgets/panels/snapshot.h"

#include "core/topics/findings.h"
#include "core/topics/summary.h"

namespace rw {

Snapshot takeSnapshot(const SnapshotRequest& request, const Snapshot* previous) {
    Snapshot snapshot{request};
    snapshot.headline = headlineOf(*request.evaluation, request.showsCosts);
    snapshot.findings = findingsOf(*request.evaluation, request.showsCosts);
    snapshot.page = pageOf(*request.view,
                           {*request.evaluation, request.focus, request.showsCosts, request.compared, request.extent},
                           kMostRowsOnScreen);
    if (!request.view->study.empty()) {
        const Study& study = studyNamed(request.view->study);
        if (study.isLive != nullptr && study.isLive(*request.evaluation, request.studyInput)) {
            snapshot.liveOutcome = runStudy(study, {.evaluation = request.evaluation,
                                                    .seed = request.seed,
                                                    .input = request.studyInput,
                                                    .showsCosts = request.showsCosts});
        }
    }
    if (!request.baseline) {
        return snapshot;
    }
    const bool isKnown = previous != nullptr && previous->baselinePage && previous->baseline == request.baseline &&
                         previous->view == request.view && previous->focus == request.focus;
    snapshot.baselineHeadline = headlineOf(*request.baseline, request.showsCosts);
    snapshot.baselinePage = isKnown ? previous->baselinePage
                                    : std::make_shared<const Page>(pageOf(
                                          *request.view, {*request.baseline, request.focus, request.showsCosts}, 0));
    if (snapshot.baselinePage->charts.size() == snapshot.page.charts.size()) {
        for (std::size_t index = 0; index < snapshot.page.charts.size(); ++index) {
            addGhost(snapshot.page.charts[index], snapshot.baselinePage->charts[index]);
        }
    }
    return snapshot;
}

} // namespace rw
