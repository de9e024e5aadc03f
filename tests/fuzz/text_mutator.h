#ifndef TESTS_FUZZ_TEXT_MUTATOR_H_
#define TESTS_FUZZ_TEXT_MUTATOR_H_

#include <random>
#include <string>

namespace mca {

// Changes one word, number or line of a text. Unlike a changed byte, that
// usually leaves something that still parses.
std::string MutateText(std::string text, std::minstd_rand& random);

}  // namespace mca

#endif  // TESTS_FUZZ_TEXT_MUTATOR_H_
