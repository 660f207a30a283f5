package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A directory in memory that knows what is durable, and can lose the rest, fill up or fail. */
final class SimulatedDisk implements Disk {
    /** Far smaller than a real sector, so that even short records tear. */
    private static final int SECTOR = 16;

    private final Map<String, Inode> names = new TreeMap<>();
    private final Map<String, Inode> durableNames = new TreeMap<>();
    private final List<Consumer<Map<String, Inode>>> unsyncedNameChanges = new ArrayList<>();

    /** Hears "write NAME", "sync NAME" and so on before each change, and may fail it. */
    volatile Hook hook = step -> {};
    /** The sync steps that report success and do nothing. */
    volatile Predicate<String> skippedSyncs = step -> false;

    volatile long capacity = Long.MAX_VALUE;

    interface Hook {
        void before(String step) throws IOException;
    }

    /** Opens a Drip whose segments and index pages are tiny. */
    Drip drip(boolean syncAlways) {
        try {
            return TestDrips.over(FileLog.open(this, new Settings(syncAlways, 256, 1024, 1_000, Runnable::run)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns what a power cut now might leave: any part of what is not synced, whatever its order. */
    synchronized SimulatedDisk afterPowerCut(Random random) {
        double survival = new double[] {0, 0.5, 0.9, 1}[random.nextInt(4)];
        Map<String, Inode> left = new TreeMap<>(durableNames);
        unsyncedNameChanges.stream().filter(change -> random.nextBoolean()).forEach(change -> change.accept(left));
        SimulatedDisk image = new SimulatedDisk();
        left.forEach((name, inode) -> {
            int size = random.nextInt(4) == 0 ? inode.durable.length : inode.cached.length;
            image.put(name, inode.durableWith(size, sector -> random.nextDouble() < survival));
        });
        return image;
    }

    /** Returns a copy of the files as they read now. */
    synchronized SimulatedDisk copy() {
        SimulatedDisk image = new SimulatedDisk();
        names.forEach((name, inode) -> image.put(name, inode.cached));
        return image;
    }

    /** Returns a copy in which one bit of a file's byte is flipped. */
    SimulatedDisk flipped(String name, int at) {
        SimulatedDisk image = copy();
        byte[] bytes = image.bytes(name);
        bytes[at] ^= (byte) (1 << (at % 8));
        image.put(name, bytes);
        return image;
    }

    synchronized byte[] bytes(String name) {
        return names.get(name).cached.clone();
    }

    synchronized void put(String name, byte[] bytes) {
        Inode inode = new Inode();
        inode.cached = bytes.clone();
        inode.durable = bytes.clone();
        names.put(name, inode);
        durableNames.put(name, inode);
    }

    synchronized long used() {
        return names.values().stream().mapToLong(inode -> inode.cached.length).sum();
    }

    List<String> segments() {
        return list().stream().filter(name -> name.endsWith(".segment")).toList();
    }

    /** Returns the summary and the files that it vouches for. */
    List<String> indexFiles() {
        return list().stream()
                .filter(name -> name.startsWith(IndexSummary.FILE))
                .toList();
    }

    @Override
    public String path() {
        return "simulation";
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(names.keySet());
    }

    @Override
    public File create(String name) throws IOException {
        Inode inode = new Inode();
        changeNames("create " + name, map -> map.put(name, inode));
        return open(name);
    }

    @Override
    public synchronized OpenFile open(String name) throws IOException {
        if (!names.containsKey(name)) {
            throw new NoSuchFileException(name);
        }
        return new OpenFile(name, names.get(name));
    }

    @Override
    public Mapping map(String name, long offset, int size) throws IOException {
        return new Mapped(open(name).inode, (int) offset, size);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Inode inode = open(from).inode;
        changeNames("rename " + from, map -> {
            map.remove(from, inode);
            map.put(to, inode);
        });
    }

    @Override
    public void erase(String name) throws IOException {
        if (list().contains(name)) {
            Inode inode = open(name).inode;
            changeNames("erase " + name, map -> map.remove(name, inode));
            synchronized (this) {
                inode.cached = new byte[0];
            }
        }
    }

    @Override
    public void sync() throws IOException {
        hook.before("sync directory");
        synchronized (this) {
            if (!skippedSyncs.test("sync directory")) {
                durableNames.clear();
                durableNames.putAll(names);
                unsyncedNameChanges.clear();
            }
        }
    }

    @Override
    public void close() {}

    private void changeNames(String step, Consumer<Map<String, Inode>> change) throws IOException {
        hook.before(step);
        synchronized (this) {
            change.accept(names);
            unsyncedNameChanges.add(change);
        }
    }

    private static final class Inode {
        byte[] cached = new byte[0];
        byte[] durable = new byte[0];
        final BitSet dirtySectors = new BitSet();

        void write(int offset, byte[] bytes, int length) {
            if (length > 0) {
                System.arraycopy(bytes, 0, cached, offset, length);
                dirtySectors.set(offset / SECTOR, (offset + length - 1) / SECTOR + 1);
            }
        }

        byte[] durableWith(int size, IntPredicate reachesDisk) {
            byte[] bytes = Arrays.copyOf(durable, size);
            int end = Math.min(size, cached.length);
            dirtySectors.stream()
                    .filter(reachesDisk)
                    .map(sector -> sector * SECTOR)
                    .filter(at -> at < end)
                    .forEach(at -> System.arraycopy(cached, at, bytes, at, Math.min(SECTOR, end - at)));
            return bytes;
        }
    }

    final class OpenFile implements File {
        private final String name;
        private final Inode inode;

        private OpenFile(String name, Inode inode) {
            this.name = name;
            this.inode = inode;
        }

        @Override
        public long size() {
            return inode.cached.length;
        }

        @Override
        public void read(long offset, byte[] into, int length) {
            System.arraycopy(inode.cached, (int) offset, into, 0, length);
        }

        @Override
        public void write(long offset, byte[] bytes, int length) throws IOException {
            hook.before("write " + name);
            synchronized (SimulatedDisk.this) {
                long growth = offset + length - size();
                if (growth > 0) {
                    if (used() + growth > capacity) {
                        throw new IOException("No space left on device");
                    }
                    inode.cached = Arrays.copyOf(inode.cached, (int) offset + length);
                }
                inode.write((int) offset, bytes, length);
            }
        }

        @Override
        public void truncate(long size) {
            synchronized (SimulatedDisk.this) {
                inode.cached = Arrays.copyOf(inode.cached, (int) size);
            }
        }

        @Override
        public void sync() throws IOException {
            try {
                hook.before("sync " + name);
            } catch (IOException e) {
                // As Linux does: the pages stay readable, and no later sync writes them.
                inode.dirtySectors.clear();
                throw e;
            }
            synchronized (SimulatedDisk.this) {
                if (!skippedSyncs.test("sync " + name)) {
                    inode.durable = inode.durableWith(inode.cached.length, sector -> true);
                    inode.dirtySectors.clear();
                }
            }
        }

        @Override
        public void close() {}
    }

    /** Like a real mapping, it faults once its file is erased. */
    private final class Mapped implements Mapping {
        private final Inode inode;
        private final int start;
        private final int size;

        Mapped(Inode inode, int start, int size) {
            this.inode = inode;
            this.start = start;
            this.size = size;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public int getInt(int offset) {
            return ByteBuffer.wrap(inode.cached).getInt(start + offset);
        }

        @Override
        public long getLong(int offset) {
            return ByteBuffer.wrap(inode.cached).getLong(start + offset);
        }

        @Override
        public void get(int offset, byte[] into, int length) {
            System.arraycopy(inode.cached, start + offset, into, 0, length);
        }

        @Override
        public void put(int offset, byte[] bytes) {
            synchronized (SimulatedDisk.this) {
                inode.write(start + offset, bytes, bytes.length);
            }
        }

        @Override
        public void putLong(int offset, long value) {
            put(offset, ByteBuffer.allocate(Long.BYTES).putLong(value).array());
        }

        @Override
        public void flush() {}
    }
}
