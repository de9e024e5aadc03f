#include "tools/console.h"
#include "tools/flags.h"
#include "tools/run.h"

int main(int argc, char** argv) {
  if (!mca::StartProgram(argv[0])) return mca::kFailure;
  return mca::Run(mca::ParseCommandLine(argc, argv));
}
