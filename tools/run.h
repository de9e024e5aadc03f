// What both programs do with a command.

#ifndef TOOLS_RUN_H_
#define TOOLS_RUN_H_

#include "tools/console.h"
#include "tools/flags.h"

namespace mca {

// Sets up the folder, colours and the handling of crashes. Prints why if it
// cannot.
bool StartProgram(const char* path);

ExitStatus Run(Command command);

}  // namespace mca

#endif  // TOOLS_RUN_H_
