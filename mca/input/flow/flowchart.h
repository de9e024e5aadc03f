#ifndef MCA_INPUT_FLOW_FLOWCHART_H_
#define MCA_INPUT_FLOW_FLOWCHART_H_

#include "mca/input/flow/image.h"
#include "mca/input/flow/step.h"

namespace mca {

// Finds which bytes of a function are code, and where each jump goes. Calls
// are taken to return.
Flowchart ChartFunction(const Image& image, const Function& function,
                        Fetcher& fetcher);

// Gives the steps their parents, in a chart that has none yet.
void FindParents(Flowchart& chart);

}  // namespace mca

#endif  // MCA_INPUT_FLOW_FLOWCHART_H_
