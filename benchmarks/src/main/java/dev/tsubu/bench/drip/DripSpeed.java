package dev.tsubu.bench.drip;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.DataBlockIndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/**
 * Drip's file log beside RocksDB, with entries of 100 bytes and the same durability.
 *
 * <p>Drip indexes each entry by its key and by one of a million tags. RocksDB is spared the second index: it makes one
 * put an entry, under rising keys, and each kind of read has a database of its own, compacted and wholly in its cache.
 */
public final class DripSpeed implements Suite {
    private static final int TAGS = 1_000_000;

    @Override
    public void run(Bench bench) throws Exception {
        RocksDB.loadLibrary();
        try (LRUCache cache = new LRUCache(512 << 20);
                BloomFilter filter = new BloomFilter(10);
                Options options = new Options()) {
            options.setCreateIfMissing(true)
                    .setCompressionType(CompressionType.NO_COMPRESSION)
                    .setTableFormatConfig(new BlockBasedTableConfig()
                            .setBlockCache(cache)
                            .setFilterPolicy(filter)
                            .setDataBlockIndexType(DataBlockIndexType.kDataBlockBinaryAndHash));
            append(bench, options, "append without fsync, 1 thread", false, 1);
            append(bench, options, "append without fsync, 16 threads", false, 16);
            append(bench, options, "append with fsync, 1 thread", true, 1);
            append(bench, options, "append with fsync, 16 threads", true, 16);
            read(bench, options);
        }
    }

    private static void append(Bench bench, Options options, String work, boolean sync, int threads) throws Exception {
        if (!bench.wants(work)) {
            return;
        }
        AtomicInteger rocksKeys = new AtomicInteger();
        try (Drip drip = open(bench, sync);
                RocksDB rocks = RocksDB.open(options, bench.directory().toString());
                WriteOptions write = new WriteOptions().setSync(sync)) {
            bench.compare(
                            work,
                            Unit.PER_SECOND,
                            "Drip",
                            bench.load(threads, n -> drip.write(Entries.value(n), Entries.tag(n, TAGS))))
                    .against(
                            "RocksDB",
                            bench.load(
                                    threads, n -> rocks.put(write, key(rocksKeys.getAndIncrement()), Entries.value(n))))
                    .run();

            check(drip.readTag(0, Entries.tag(0, TAGS), 1, 0, null).stream().findFirst(), 0);
            Bench.check(rocks.get(key(rocksKeys.get() - 1)) != null, "RocksDB lacks its last entry");
        }
    }

    private static void read(Bench bench, Options options) throws Exception {
        String byKey = "random read by key";
        String byTag = "random read by tag";
        if (!bench.wants(byKey) && !bench.wants(byTag)) {
            return;
        }
        int count = bench.size(TAGS, 300_000, 1_000);
        try (Drip drip = open(bench, false)) {
            long[] keys = new long[count];
            for (int i = 0; i < count; i++) {
                keys[i] = drip.write(Entries.value(i), Entries.tag(i, count));
            }
            read(bench, options, byKey, count, i -> drip.fetch(keys[i]), i -> key(keys[i]));
            read(
                    bench,
                    options,
                    byTag,
                    count,
                    i -> drip.older(Drip.END, Entries.tag(i, count)),
                    i -> Entries.tag(i, count).getBytes(UTF_8));
        }
    }

    private static void read(
            Bench bench,
            Options options,
            String work,
            int count,
            IntFunction<Optional<Entry>> fromDrip,
            IntFunction<byte[]> rocksKey)
            throws Exception {
        if (!bench.wants(work)) {
            return;
        }
        try (RocksDB rocks = RocksDB.open(options, bench.directory().toString());
                WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
            for (int i = 0; i < count; i++) {
                rocks.put(unlogged, rocksKey.apply(i), Entries.value(i));
            }
            rocks.compactRange();
            try (RocksIterator intoCache = rocks.newIterator()) {
                for (intoCache.seekToFirst(); intoCache.isValid(); ) {
                    intoCache.next();
                }
            }
            bench.compare(work, Unit.PER_SECOND, "Drip", bench.load(1, n -> {
                        int wanted = Entries.scattered(n, count);
                        check(fromDrip.apply(wanted), wanted);
                    }))
                    .against("RocksDB", bench.load(1, n -> {
                        int wanted = Entries.scattered(n, count);
                        Bench.check(
                                Entries.number(rocks.get(rocksKey.apply(wanted))) == wanted,
                                "RocksDB gave the wrong entry");
                    }))
                    .run();
        }
    }

    private static Drip open(Bench bench, boolean sync) throws Exception {
        return Drip.open("drip:" + bench.directory() + (sync ? "?sync=always" : "?sync=os"));
    }

    private static byte[] key(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }

    private static void check(Optional<Entry> found, int wanted) {
        Bench.check(Entries.number(found.orElseThrow().value()) == wanted, "Drip gave the wrong entry");
    }
}
