#ifndef MCA_REPORT_JSON_EXPLANATION_H_
#define MCA_REPORT_JSON_EXPLANATION_H_

#include "mca/report/json/json_writer.h"
#include "mca/report/report.h"

namespace mca {

// It goes up when a key of docs/json.md is removed or changes its meaning.
inline constexpr int kJsonSchemaVersion = 1;

// The members of a region that llvm-mca lacks, as far as the report has them.
void WriteExplanation(const Report& report, JsonWriter& json);

}  // namespace mca

#endif  // MCA_REPORT_JSON_EXPLANATION_H_
