#pragma once

#include <rocksdb/options.h>
#include <rocksdb/table.h>

namespace cisdex {

/// The table format of a store's SST files, pinned so that any RocksDB from 6.27 on reads them.
inline rocksdb::Options table_options() {
  rocksdb::BlockBasedTableOptions table;
  table.format_version = 5;
  table.checksum = rocksdb::kXXH3;
  table.block_size = 2048;  // one dense block of scores to a checksum
  table.index_block_restart_interval = 8;
  table.no_block_cache = true;  // the page cache already holds these bytes as they are used
  rocksdb::Options options;
  options.compression = rocksdb::kNoCompression;  // values are bit-packed already
  options.db_host_id.clear();                     // stores are shared, and host names are private
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

}  // namespace cisdex
