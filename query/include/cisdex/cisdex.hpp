#pragma once

// The whole query library. Start at Store, in store.hpp.

#include "cisdex/columns.hpp"
#include "cisdex/cursor.hpp"
#include "cisdex/error.hpp"
#include "cisdex/hit.hpp"
#include "cisdex/row_writer.hpp"
#include "cisdex/store.hpp"
#include "cisdex/track.hpp"
