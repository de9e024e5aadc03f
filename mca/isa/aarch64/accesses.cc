#include "mca/isa/aarch64/accesses.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSwitch.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/reading.h"
#include "mca/model/semantics.h"

namespace mca {
namespace {

using Access = AArch64Access;
using Addressing = Access::Addressing;

// For scalars, where W is a word and S a single.
uint16_t ScalarSize(char letter) {
  constexpr llvm::StringRef kLetters = "BHWXQ";
  letter = llvm::toUpper(letter);
  if (letter == 'S') letter = 'W';
  if (letter == 'D') letter = 'X';
  return kLetters.contains(letter) ? 1 << kLetters.find(letter) : 0;
}

Access Make(Addressing addressing, int bytes, int unit = 1) {
  return {addressing, static_cast<uint16_t>(bytes),
          static_cast<uint16_t>(unit)};
}

// NEON: whole registers as in LD1Twov4s, a lane as in ST2i32, or one element
// for all lanes as in LD1Rv8h. `name` starts at the count.
Access ParseStructure(llvm::StringRef name) {
  const Addressing addressing = name.consume_back("_POST")
                                    ? Addressing::kBasePostIndex
                                    : Addressing::kBase;
  const int elements = name.front() - '0';
  if (name[1] == 'i')
    return Make(addressing, elements * NumberAfter(name, "i") / 8);
  const auto [count, arrangement] = name.drop_front().split('v');
  if (count == "R")
    return Make(addressing, elements * ScalarSize(arrangement.back()));
  const int registers = llvm::StringSwitch<int>(count)
                            .Case("One", 1)
                            .Case("Two", 2)
                            .Case("Three", 3)
                            .Case("Four", 4)
                            .Default(0);
  const bool is_half =
      llvm::is_contained({"8b", "4h", "2s", "1d"}, arrangement);
  return Make(addressing, registers * (is_half ? 8 : 16));
}

// SVE, as in LD1SB_S_IMM, ST4W or LD1RQ_D. `name` starts at the count.
Access ParseScalable(llvm::StringRef name) {
  if (name.contains("_ZZR") || name.contains("MXI")) return {};
  const bool has_offset =
      name.consume_back("_IMM") || name.consume_back("_ZRI");
  name.consume_back("_ZRR");
  name.consume_back("_STRIDED");
  int vectors = name.front() - '0';
  if (name.consume_back("_2Z")) vectors = 2;
  if (name.consume_back("_4Z")) vectors = 4;
  name = name.drop_front();
  const int block = name.consume_front("RQ_")   ? 16
                    : name.consume_front("RO_") ? 32
                                                : 0;
  const bool replicates = name.consume_front("R");
  name.consume_front("S");
  const int in_memory = ScalarSize(name.front());
  const int in_register = ScalarSize(name.back());
  if (in_register == 0) return {};
  int bytes = vectors * kSveBytes * in_memory / in_register;
  if (block != 0 || replicates) bytes = replicates ? in_memory : block;
  return has_offset ? Make(Addressing::kOffset, bytes, bytes)
                    : Make(Addressing::kScaled, bytes, in_memory);
}

// As in RSWui, PQpost or APURbi.
Access ParseSingleOrPair(llvm::StringRef name) {
  const bool is_pair = name.consume_front("P") || name.consume_front("NP") ||
                       name.consume_front("TP") || name.consume_front("TNP");
  if (!is_pair && !name.consume_front("R") && !name.consume_front("UR") &&
      !name.consume_front("TR") && !name.consume_front("APUR") &&
      !name.consume_front("LUR")) {
    return {};
  }
  if (name.starts_with("SB") || name.starts_with("SH"))
    name = name.drop_front();
  // The unprivileged pair of X registers does not name them.
  const bool is_named = !llvm::is_contained({"i", "pre", "post"}, name);
  const int size = is_named ? ScalarSize(name.front()) : 8;
  name = name.drop_front(is_named ? 1 : 0).drop_while(llvm::isUpper);
  const Addressing addressing =
      llvm::StringSwitch<Addressing>(name)
          .Cases({"ui", "i"}, Addressing::kOffset)
          .Case("pre", Addressing::kPreIndex)
          .Case("post", Addressing::kPostIndex)
          .Cases({"roX", "roW"}, Addressing::kExtended)
          .Case("l", Addressing::kLiteral)
          .Default(Addressing::kUnknown);
  const bool is_scaled =
      is_pair || name == "ui" || addressing == Addressing::kExtended;
  return Make(addressing, is_pair ? 2 * size : size, is_scaled ? size : 1);
}

// Acquires, releases, exclusives and atomics, whose last letter is the size.
Access ParseOrdered(llvm::StringRef name) {
  Addressing addressing = Addressing::kBase;
  if (name.consume_back("post")) addressing = Addressing::kBaseIncrement;
  if (name.consume_back("pre")) addressing = Addressing::kBaseDecrement;
  const bool is_pair = MatchesAny(name, "CASP* *XP[WX] LDIAPP? STILP?");
  return Make(addressing, ScalarSize(name.back()) * (is_pair ? 2 : 1));
}

constexpr std::pair<llvm::StringRef, Access> kOthers[] = {
    {"LDR_ZXI STR_ZXI", {Addressing::kOffset, kSveBytes, kSveBytes}},
    {"LDR_PXI STR_PXI", {Addressing::kOffset, kSveBytes / 8, kSveBytes / 8}},
    {"LDRA?indexed", {Addressing::kOffset, 8, 8}},
    {"LDRA?writeback", {Addressing::kPreIndex, 8, 8}},
    {"STGPi", {Addressing::kOffset, 16, 16}},
    {"STGPpre", {Addressing::kPreIndex, 16, 16}},
    {"STGPpost", {Addressing::kPostIndex, 16, 16}},
    {"STZGi", {Addressing::kOffset, 16, 16}},
    {"STZ2Gi", {Addressing::kOffset, 32, 16}},
    {"STZGPreIndex", {Addressing::kPreIndex, 16, 16}},
    {"STZ2GPreIndex", {Addressing::kPreIndex, 32, 16}},
    {"STZGPostIndex", {Addressing::kPostIndex, 16, 16}},
    {"STZ2GPostIndex", {Addressing::kPostIndex, 32, 16}},
    {"LD64B ST64B* LDR_TX STR_TX", {Addressing::kBase, 64}},
    {"RCWSWP{,A,L,AL}", {Addressing::kBase, 8}},
    {"LDAPPi LDAPi STLPi LDCLRP* LDSETP* SWPP* RCW*P{,A,L,AL}",
     {Addressing::kBase, 16}},
    {"LDAP1 STL1 RCW* STTXRXr", {Addressing::kBase, 8}},
    {"STTXRWr", {Addressing::kBase, 4}},
    {"LDBF* STBF*", {Addressing::kBase, 2}},
    {"LDR_ZA STR_ZA LDG* STG* ST2G* STZGM", {}}};

constexpr llvm::StringRef kAtomics =
    "CAS* SWP* RCW* LD{,T}{ADD,CLR,EOR,SET}* LD[SU]M* LDBF* STBF* LDF[AM]* "
    "STF[AM]*";

Access ParseExtent(llvm::StringRef name, bool is_atomic) {
  if (const std::optional<Access> other = LookUp(name, kOthers)) return *other;
  if (is_atomic) return ParseOrdered(name);
  llvm::StringRef rest = name.drop_front(2);
  for (const llvm::StringRef kind : {"FF", "NF", "NT"})
    rest.consume_front(kind);
  if (rest.size() >= 2 && llvm::isDigit(rest.front())) {
    return llvm::any_of(rest, llvm::isLower) ? ParseStructure(rest)
                                             : ParseScalable(rest);
  }
  const Access plain = ParseSingleOrPair(rest);
  return plain.is_known() ? plain : ParseOrdered(name);
}

}  // namespace

AArch64Access AArch64Access::Parse(llvm::StringRef name) {
  const bool is_atomic = MatchesAny(name, kAtomics);
  if (!is_atomic && !name.starts_with("LD") && !name.starts_with("ST"))
    return {};
  Access access = ParseExtent(name, is_atomic);
  if (name.starts_with("ST")) access.direction = Direction::kStore;
  if (is_atomic) access.direction = Direction::kBoth;
  return access;
}

void ReadAArch64Access(const AArch64Access& access, Reading& reading) {
  const unsigned last = reading.last();
  const Addressing addressing = access.addressing;
  unsigned first = last - 1;
  if (addressing == Addressing::kExtended) first = last - 3;
  if (addressing == Addressing::kBase ||
      addressing >= Addressing::kBaseIncrement)
    first = last;
  const LinearValue base = {.base = reading.Register(first)};
  LinearValue moved = base;
  switch (addressing) {
    case Addressing::kExtended:
    case Addressing::kScaled:
      moved.index = reading.Variable(first + 1);
      if (addressing == Addressing::kScaled || reading.Number(last) != 0)
        moved.scale = access.unit;
      break;
    case Addressing::kBasePostIndex:
    case Addressing::kBaseIncrement:
      moved.index = first == last ? 0 : reading.Variable(last);
      moved.offset = moved.index == 0 ? access.bytes : 0;
      break;
    case Addressing::kBaseDecrement:
      moved.offset -= access.bytes;
      break;
    case Addressing::kLiteral:
      moved.offset = reading.Relative(last, 4, reading.source().location);
      break;
    default:
      moved.offset = reading.Constant(last, access.unit);
  }
  const bool moves_after = addressing == Addressing::kPostIndex ||
                           addressing == Addressing::kBasePostIndex ||
                           addressing == Addressing::kBaseIncrement;
  reading.Access(access.direction, moves_after ? base : moved, access.bytes);
  if (moves_after || addressing == Addressing::kPreIndex ||
      addressing == Addressing::kBaseDecrement) {
    reading.WriteBack(moved);
  }
  Semantics& semantics = reading.semantics();
  const unsigned data = semantics.writes_back ? 1 : 0;
  const llvm::StringRef data_name = reading.NameOf(reading.Register(data));
  semantics.has_vector_data = !data_name.starts_with("X") &&
                              !data_name.starts_with("W") &&
                              data_name != "FP" && data_name != "LR";
  semantics.is_copy = !semantics.has_vector_data && first == data + 1 &&
                      access.direction != Direction::kBoth;
  semantics.sign_extends = reading.name().starts_with("LDRSB") ||
                           reading.name().starts_with("LDRSH");
}

}  // namespace mca
