// AMD Zen 2, as in EPYC 7002 and Ryzen 3000. common/zen.td lists the sources.

include "models/common/zen.td"

def : Processor<"znver2", "x86_64"> {
  let Base = "znver2";
  let Source = "documented";
  // [chen] Five instructions. AMD's six macro-ops need some that are two.
  let DispatchWidth = 5;
  let ReorderBufferSize = 224;  // [amd]
  let RetireWidth = 8;          // [amd]
  let LoadQueueSize = 116;      // [chen] Loads in flight, finished or not.
  let StoreQueueSize = 48;      // [amd]
}

defm : ZenFrontEnd<5>;
def : OpCache<4096, 8>;  // [amd]

// [amd]
def : ResizedBuffer<"Zn2ALU", 64>;
def : ResizedBuffer<"Zn2AGU", 28>;

// [amd] for the sizes, [chen] for the moves.
def IntegerRegisters : RegisterFile<180, [Renamed<"GR64", 1, true>]>;
def VectorRegisters : RegisterFile<160, [Renamed<"VR64">, Renamed<"VR128", 1, true>,
                                         Renamed<"VR256", 1, true>]>;
def : Move<!listconcat(IntegerCopies, VectorCopies)>;

// [amd] Two loads and a store a cycle. A load takes 4 cycles, or 7 into a vector
// register. [cheese] A vector store's data passes through the third pipe.
def Load : Resource<2>;
def Store : Resource;
def : Splitting {
  let Load = MicroOp<4, [Use<"Zn2AGU">, Use<"Load">]>;
  let VectorLoad = MicroOp<7, [Use<"Zn2AGU">, Use<"Load">]>;
  let StoreAddress = MicroOp<1, [Use<"Zn2AGU">]>;
  let StoreData = MicroOp<1, [Use<"Store">]>;
  let VectorStoreData = MicroOp<1, [Use<"Store">, Use<"Zn2FPU2">]>;
}

// [fog] Operands of 32 and 64 bits are mirrored in registers. The other cases have
// no source, and take a load's latency.
let Vector = ?, Wide = ?, Failed = ? in
def : Forwarding { let RenamedBytes = 4; }

// [cheese] Two of the four integer pipes take branches.
def : Timing<ConditionalBranches> { let Uses = [Use<"Zn2ALU03">]; }

defm : Atomics<"Atomic", 17>;  // [known]
defm : ZenX87<"Zn2FPU2", "Zn2FPU0", 5>;
