#ifndef MCA_TARGET_FOLDERS_H_
#define MCA_TARGET_FOLDERS_H_

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mca {

// Where the input called `name` may include files from: its own folder, and
// `given`. One that is no file has no folder, since the current one of a
// service may hold anything.
inline std::vector<std::string> IncludeFolders(const std::string& name,
                                               std::vector<std::string> given) {
  const llvm::StringRef own = llvm::sys::path::parent_path(name);
  if (own != "/dev" && llvm::sys::fs::is_regular_file(name)) {
    given.insert(given.begin(), own.empty() ? "." : own.str());
  }
  return given;
}

// Whether a path that has no links in it is of a plain file below one of
// `folders`. Users' files may include only such files.
inline bool IsFileBelow(llvm::StringRef real_path,
                        std::span<const std::string> folders) {
  return llvm::sys::fs::is_regular_file(real_path) &&
         std::ranges::any_of(folders, [&](const std::string& folder) {
           llvm::SmallString<128> real;
           if (llvm::sys::fs::real_path(folder, real)) return false;
           if (!real.ends_with("/")) real += '/';
           return real_path.starts_with(real);
         });
}

}  // namespace mca

#endif  // MCA_TARGET_FOLDERS_H_
