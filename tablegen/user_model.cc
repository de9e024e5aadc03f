#include "tablegen/user_model.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include "mca/model/builtin_models.h"
#include "mca/model/processor_model.h"
#include "mca/target/fatal_errors.h"
#include "mca/target/folders.h"
#include "tablegen/model_loader.h"

namespace mca {
namespace {

constexpr rlim_t kMostSeconds = 2;
constexpr size_t kLongestMessage = 4096;

class ModelFiles : public llvm::vfs::ProxyFileSystem {
 public:
  ModelFiles(std::span<const ModelFile> builtin,
             std::vector<std::string> folders)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()),
        folders_(std::move(folders)) {
    for (const ModelFile& file : builtin) {
      builtin_.addFile(
          file.path, 0,
          llvm::MemoryBuffer::getMemBufferCopy(file.text, file.path));
    }
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(
      const llvm::Twine& path) override {
    if (auto file = builtin_.openFileForRead(path)) return file;
    llvm::SmallString<128> real;
    if (llvm::sys::fs::real_path(path, real) || !IsFileBelow(real, folders_)) {
      return std::make_error_code(std::errc::permission_denied);
    }
    return ProxyFileSystem::openFileForRead(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForReadBinary(
      const llvm::Twine& path) override {
    return openFileForRead(path);
  }

 private:
  llvm::vfs::InMemoryFileSystem builtin_;
  std::vector<std::string> folders_;
};

[[noreturn]] void RunTrial(const ModelSource& source, int messages) {
  // TableGen calls exit(), which must not flush what the parent has buffered.
  std::atexit([] { _exit(EXIT_FAILURE); });
  // Nor may the parent's handlers hide a crash.
  for (const int fault : {SIGABRT, SIGFPE, SIGSEGV})
    std::signal(fault, SIG_DFL);
  dup2(messages, STDERR_FILENO);
  const rlimit seconds = {kMostSeconds, kMostSeconds};
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CPU, &seconds);
  setrlimit(RLIMIT_CORE, &no_core);
  llvm::raw_fd_ostream out(messages, /*shouldClose=*/false,
                           /*unbuffered=*/true);
  _exit(ParsesCleanly(source, out) ? EXIT_SUCCESS : EXIT_FAILURE);
}

// TableGen ends the process on some mistakes, and a file can make it loop or
// recurse without end. So a child process parses the file first.
absl::Status TryParsing(const ModelSource& source) {
  std::array<int, 2> ends = {};
  if (pipe(ends.data()) != 0) return absl::ErrnoToStatus(errno, "pipe");
  const pid_t child = fork();
  if (child == 0) RunTrial(source, ends[1]);
  absl::Status started =
      child > 0 ? absl::OkStatus() : absl::ErrnoToStatus(errno, "fork");
  close(ends[1]);
  llvm::SmallString<256> messages;
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(ends[0], messages));
  close(ends[0]);
  if (!started.ok()) return started;
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  if (WIFSIGNALED(status)) {
    return absl::InvalidArgumentError(
        std::string(source.file_name) +
        ": TableGen could not finish reading the model; does it divide by "
        "zero, or loop, recurse or include itself without end?");
  }
  if (status == 0 && messages.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      messages.str().take_front(kLongestMessage).rtrim().str());
}

// Its parser has global state.
constinit std::mutex tablegen;

}  // namespace

absl::StatusOr<LoadedModel> LoadUserModel(
    const std::string& file_name, std::string_view text,
    std::vector<std::string> include_folders,
    std::span<const ModelFile> builtin_files,
    std::span<const ProcessorModel> known) {
  const std::scoped_lock lock(tablegen);
  include_folders = IncludeFolders(file_name, std::move(include_folders));
  llvm::StringRef unmarked = text;
  unmarked.consume_front("\xef\xbb\xbf");
  const ModelSource source = {.file_name = file_name,
                              .text = unmarked,
                              .include_dirs = include_folders,
                              .files = llvm::makeIntrusiveRefCnt<ModelFiles>(
                                  builtin_files, include_folders)};
  if (absl::Status status = TryParsing(source); !status.ok()) return status;
  absl::StatusOr<LoadedModel> loaded;
  absl::Status fatal =
      CatchFatalErrors([&] { loaded = LoadModel(source, known); });
  if (!fatal.ok()) return fatal;
  if (loaded.ok()) loaded->model.source = "file";
  return loaded;
}

absl::StatusOr<LoadedModel> LoadTrustedModel(
    const std::string& file_name, std::string_view text,
    std::span<const ModelFile> builtin_files) {
  const std::scoped_lock lock(tablegen);
  return LoadModel({.file_name = file_name,
                    .text = text,
                    .files = llvm::makeIntrusiveRefCnt<ModelFiles>(
                        builtin_files, std::vector<std::string>())});
}

}  // namespace mca
