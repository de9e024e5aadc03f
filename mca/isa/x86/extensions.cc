// LLVM keeps an opcode's features only in its instruction selector. These
// tables go by the CPUID column of Intel's and AMD's manuals. In each, the
// first row that matches holds.

#include "mca/isa/x86/extensions.h"

#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "mca/isa/opcode_names.h"
#include "mca/isa/x86/opcode.h"

namespace mca {
namespace {

using Row = std::pair<llvm::StringRef, llvm::StringRef>;
using Encoding = X86Opcode::Encoding;

constexpr Row kLegacy[] = {
    {"POPCNT*", "popcnt"},
    {"LZCNT*", "lzcnt"},
    {"ADCX* ADOX*", "adx"},
    {"MOVBE*", "movbe"},
    {"CRC32*", "crc32"},
    {"RDRAND*", "rdrnd"},
    {"RDSEED*", "rdseed"},
    {"AESENC AESDEC AESENCLAST AESDECLAST AESIMC AESKEYGENASSIST*", "aes"},
    {"PCLMULQDQ", "pclmul"},
    {"SHA1* SHA256*", "sha"},
    {"GF2P8*", "gfni"},
    {"EXTRQ* INSERTQ* MOVNTSD MOVNTSS", "sse4a"},
    {"PCMPESTR* PCMPISTR* PCMPGTQ", "sse4.2"},
    {"BLEND* DPP* EXTRACTPS INSERTPS MOVNTDQA MPSADBW PACKUSDW PBLEND* PCMPEQQ "
     "PEXTR[BDQ] PHMINPOSUW PINSR[BDQ] PMAX{SB,SD,UD,UW} PMIN{SB,SD,UD,UW} "
     "PMOV[SZ]X* PMULDQ PMULLD PTEST ROUND*",
     "sse4.1"},
    {"PABS* PALIGNR PHADD* PHSUB* PMADDUBSW PMULHRSW PSHUFB PSIGN*", "ssse3"}};

constexpr Row kMasks[] = {{"KUNPCKBW", "avx512f"},
                          {"KADDW KTESTW K*B", "avx512dq"},
                          {"K*[DQ]", "avx512bw"},
                          {"*", "avx512f"}};

constexpr Row kScalarVex[] = {
    {"ANDN* BEXTR* BLSI* BLSMSK* BLSR*", "bmi"},
    {"BZHI* MULX* PDEP* PEXT* RORX* SARX* SHLX* SHRX*", "bmi2"},
    {"CMPCCXADD*", "cmpccxadd"},
    {"T* LDTILECFG STTILECFG", "amx-tile"}};

constexpr Row kVex[] = {
    {"VFM*4 VFNM*4 VFM*4Y VFNM*4Y", "fma4"},
    {"VFM* VFNM*", "fma"},
    {"VPERMIL2*", "xop"},
    {"VCVTPH2PS* VCVTPS2PH*", "f16c"},
    {"VAES*Y", "vaes"},
    {"VAES*", "aes"},
    {"VPCLMULQDQY", "vpclmulqdq"},
    {"VPCLMULQDQ", "pclmul"},
    {"VGF2P8*", "gfni"},
    {"VPDPBUSD* VPDPWSSD*", "avxvnni"},
    {"VPDPB*", "avxvnniint8"},
    {"VPDPW*", "avxvnniint16"},
    {"VPMADD52*", "avxifma"},
    {"VBCSTNE* VCVTNE*", "avxneconvert"},
    {"VSHA512*", "sha512"},
    {"VSM3*", "sm3"},
    {"VSM4*", "sm4"},
    {"VPERMILP* VPTEST*", "avx"},
    {"VP*Y VPERM2I128 VPBROADCAST* VPBLENDD VPS{LL,RL,RA}V* VPMASKMOV* "
     "VPGATHER* VGATHER* VINSERTI128 VEXTRACTI128 VBROADCASTI128 VMOVNTDQAY "
     "VMPSADBWY",
     "avx2"}};

constexpr Row kEvex[] = {
    {"VCVTNE2PS2BF16 VCVTNEPS2BF16 VDPBF16PS", "avx512bf16"},
    {"VPDPBUSD* VPDPWSSD*", "avx512vnni"},
    {"V*BF16* V*[BH]F8* VMINMAX* VCVT*BS VCVTT*{DQ,QQ,SI,64}S VCOMX* VUCOMX* "
     "VPDP* VDPPHPS VMPSADBW VCVT2PS2PHX",
     "avx10.2"},
    {"VCVTPH2PS VCVTPS2PH", "avx512f"},
    {"V*[PS]H V*[PS]H2* VCVTPS2PHX VMOVW*", "avx512fp16"},
    {"VAES*", "vaes"},
    {"VPCLMULQDQ", "vpclmulqdq"},
    {"VGF2P8*", "gfni"},
    {"VP2INTERSECT*", "avx512vp2intersect"},
    {"VPMADD52*", "avx512ifma"},
    {"VPERMB VPERM[IT]2B VPMULTISHIFTQB", "avx512vbmi"},
    {"VPCOMPRESS[BW] VPEXPAND[BW] VPSH[LR]D*", "avx512vbmi2"},
    {"VPOPCNT[BW] VPSHUFBITQMB", "avx512bitalg"},
    {"VPOPCNT*", "avx512vpopcntdq"},
    {"VPCONFLICT* VPLZCNT* VPBROADCASTM*", "avx512cd"},
    {"VANDP* VANDNP* VORP* VXORP* VPMULLQ VRANGE* VREDUCE* VFPCLASS* VCVT*QQ* "
     "V*{64X2,32X8,32X2} VPEXTR[DQ] VPINSR[DQ] VPMOV[DQ]2M VPMOVM2[DQ]",
     "avx512dq"},
    {"VPMOV*[DQ][BW]", "avx512f"},
    {"VP*[BW] VPMADDWD VPUNPCK?WD VPALIGNR VPS[LR]LDQ VDBPSADBW VMOVDQU8 "
     "VMOVDQU16 VPMOV[BW]2M",
     "avx512bw"}};

}  // namespace

absl::InlinedVector<llvm::StringRef, 3> ExtensionsOf(llvm::StringRef name,
                                                     const X86Opcode& opcode) {
  llvm::StringRef stem = name.take_until(llvm::isLower);
  const auto only = [](std::optional<llvm::StringRef> feature) {
    return absl::InlinedVector<llvm::StringRef, 3>(feature ? 1 : 0,
                                                   feature.value_or(""));
  };
  if (opcode.encoding == Encoding::kLegacy) return only(LookUp(stem, kLegacy));
  if (opcode.encoding == Encoding::kXop) {
    if (stem.contains("LWP")) return {"lwp"};
    return {stem.starts_with("V") ? "xop" : "tbm"};
  }
  if (opcode.encoding == Encoding::kVex) {
    if (stem.starts_with("K")) return only(LookUp(stem, kMasks));
    if (!stem.starts_with("V")) return only(LookUp(stem, kScalarVex));
    if (stem.starts_with("VBROADCASTS") && opcode.address < 0) return {"avx2"};
    return {"avx", LookUp(stem, kVex).value_or("avx")};
  }
  // Outside of vectors, EVEX is for the further registers of APX.
  if (!stem.starts_with("V")) return {"egpr"};
  const bool is_narrow = name.contains("Z128") || name.contains("Z256");
  if (stem.contains('Z') && !stem.starts_with("VMOVZ"))
    stem = stem.take_front(stem.rfind('Z'));
  return {"avx512f", is_narrow ? "avx512vl" : "avx512f",
          LookUp(stem, kEvex).value_or("avx512f")};
}

}  // namespace mca
