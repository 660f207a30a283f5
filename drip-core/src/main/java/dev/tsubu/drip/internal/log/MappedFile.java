package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;

/**
 * A mapping that can be ended at a chosen time. Left to the collector, those of erased files would pile up in a process
 * with a large heap until it could map nothing more.
 *
 * <p>It uses an arena from Java 22 on and the buffer's cleaner before, both by reflection, since it compiles for 17.
 */
final class MappedFile implements Disk.Mapping {
    private static final boolean HAS_ARENAS = Runtime.version().feature() >= 22;
    private static final MappedByteBuffer UNMAPPED = (MappedByteBuffer) ByteBuffer.allocateDirect(0);

    private final AutoCloseable memory;
    private MappedByteBuffer buffer;

    private MappedFile(MappedByteBuffer buffer, AutoCloseable memory) {
        this.buffer = buffer;
        this.memory = memory;
    }

    static MappedFile of(FileChannel channel, MapMode mode, long offset, int size) throws IOException {
        if (!HAS_ARENAS) {
            MappedByteBuffer buffer = channel.map(mode, offset, size);
            return new MappedFile(buffer, () -> clean(buffer));
        }
        try {
            Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
            AutoCloseable arena =
                    (AutoCloseable) arenaType.getMethod("ofShared").invoke(null);
            Object segment = FileChannel.class
                    .getMethod("map", MapMode.class, long.class, long.class, arenaType)
                    .invoke(channel, mode, offset, (long) size, arena);
            Object buffer = Class.forName("java.lang.foreign.MemorySegment")
                    .getMethod("asByteBuffer")
                    .invoke(segment);
            return new MappedFile((MappedByteBuffer) buffer, arena);
        } catch (ReflectiveOperationException e) {
            throw e instanceof InvocationTargetException && e.getCause() instanceof IOException cause
                    ? cause
                    : new IOException(e);
        }
    }

    /** Ends the mapping. No other thread may be using it: before Java 22 that would kill the JVM. */
    void unmap() throws IOException {
        buffer = UNMAPPED;
        try {
            memory.close();
        } catch (Exception e) {
            throw new IOException("Cannot unmap a file", e);
        }
    }

    @Override
    public int size() {
        return buffer.capacity();
    }

    @Override
    public int getInt(int offset) {
        return buffer.getInt(offset);
    }

    @Override
    public long getLong(int offset) {
        return buffer.getLong(offset);
    }

    @Override
    public void get(int offset, byte[] into, int length) {
        buffer.get(offset, into, 0, length);
    }

    @Override
    public void put(int offset, byte[] bytes) {
        buffer.put(offset, bytes);
    }

    @Override
    public void putLong(int offset, long value) {
        buffer.putLong(offset, value);
    }

    @Override
    public void flush() throws IOException {
        try {
            buffer.force();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void clean(ByteBuffer buffer) throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe.getMethod("invokeCleaner", ByteBuffer.class).invoke(instance.get(null), buffer);
    }
}
