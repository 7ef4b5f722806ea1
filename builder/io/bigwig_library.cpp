#include "builder/io/bigwig_library.hpp"

#include <dlfcn.h>

#include <string>

#include "cisdex/error.hpp"

namespace cisdex {

void* bigwig_symbol(const char* name) {
  void* library = ::dlopen(CISDEX_BIGWIG_LIBRARY, RTLD_NOW);
  void* symbol = library == nullptr ? nullptr : ::dlsym(library, name);
  if (symbol == nullptr) throw IoError(std::string("bigWig files need libBigWig: ") + ::dlerror());
  return symbol;
}

}  // namespace cisdex
