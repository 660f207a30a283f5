package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * A growing list of 48-bit numbers in a mapped file. The index is made of such lists.
 *
 * <p>Two checks keep a bad file from giving a wrong answer. Each number is stored with 16 check bits, which every read
 * tests: they catch damage while the log is open. And a sum over all cells is kept on the heap, which an open compares
 * with the file: it catches a file that is stale or was written only in part, so the file is never synced.
 *
 * <p>The file grows by pages that double in size up to 16 MiB. A page for which the disk has no room lies on the heap
 * until {@link #moveToDisk}, so that adding never fails and a full disk can still be read.
 */
final class Cells {
    private static final int CHECK_BITS = 16;
    private static final int LARGEST_PAGE_SHIFT = 21;

    private final Disk disk;
    private final String name;
    private final long salt;
    private final int firstPageShift;
    private Disk.Longs[] pages = new Disk.Longs[0];
    private int pagesOnDisk;
    private long capacity;
    private long size;
    private long sum;

    /** Creates an empty list, which has no file yet. {@code firstPage} is a number of cells, and a power of two. */
    Cells(Disk disk, String name, long salt, int firstPage) {
        this.disk = disk;
        this.name = name;
        this.salt = salt;
        firstPageShift = Integer.numberOfTrailingZeros(firstPage);
    }

    /** Scatters the bits of a number. */
    static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> Integer.SIZE);
    }

    void save(LongConsumer out) {
        out.accept(size);
        out.accept(sum);
    }

    /** Fills this empty list from its file, and returns whether that is as it was at {@link #save}. */
    boolean load(LongSupplier saved) throws IOException {
        size = saved.getAsLong();
        long fileBytes = size == 0 ? 0 : fileBytes();
        while (capacity < size) {
            int cells = cellsIn(pages.length);
            if ((capacity + cells) * Long.BYTES > fileBytes) {
                return false;
            }
            Disk.Longs page = disk.map(name, capacity * Long.BYTES, cells * Long.BYTES);
            sum += sumOf(page, capacity, (int) Math.min(cells, size - capacity));
            addPage(page);
            pagesOnDisk++;
        }
        return sum == saved.getAsLong();
    }

    String fileName() {
        return name;
    }

    long size() {
        return size;
    }

    long get(long index) {
        return checked(index, pageOf(index).getLong(offsetOf(index))) >>> CHECK_BITS;
    }

    void set(long index, long value) {
        Disk.Longs page = pageOf(index);
        int offset = offsetOf(index);
        long cell = cell(index, value);
        sum += term(index, cell) - term(index, checked(index, page.getLong(offset)));
        page.putLong(offset, cell);
    }

    void add(long value) {
        if (size == capacity) {
            extend();
        }
        long cell = cell(size, value);
        pageOf(size).putLong(offsetOf(size), cell);
        sum += term(size++, cell);
    }

    /** Adds zeros, and returns the index of the first. */
    long addZeros(int count) {
        for (int i = 0; i < count; i++) {
            add(0);
        }
        return size - count;
    }

    boolean isOnDisk() {
        return pagesOnDisk == pages.length;
    }

    /** Moves the pages that lie on the heap to the file. After a failure the list is as good as before. */
    void moveToDisk() throws IOException {
        while (!isOnDisk()) {
            long start = 0;
            for (int page = 0; page < pagesOnDisk; page++) {
                start += cellsIn(page);
            }
            int cells = cellsIn(pagesOnDisk);
            try (Disk.File file = start == 0 ? disk.create(name) : disk.open(name)) {
                fillOrGiveBack(file, start * Long.BYTES, (start + cells) * Long.BYTES);
            }
            Disk.Longs mapped = disk.map(name, start * Long.BYTES, cells * Long.BYTES);
            for (int i = 0; i < Math.min(cells, size - start); i++) {
                mapped.putLong(i * Long.BYTES, pages[pagesOnDisk].getLong(i * Long.BYTES));
            }
            pages[pagesOnDisk++] = mapped;
        }
    }

    /** Writes the zeros after the last cell again: a copy of the file, or a power cut, may have left holes there. */
    void refill() throws IOException {
        if (size < capacity) {
            try (Disk.File file = disk.open(name)) {
                Zeros.fill(file, size * Long.BYTES, capacity * Long.BYTES, Zeros.LARGEST_WRITE);
            }
        }
    }

    private void extend() {
        addPage(new HeapPage());
        try {
            moveToDisk();
        } catch (IOException ignored) {
            // The next write tries again, and is refused with the reason.
        }
    }

    private static void fillOrGiveBack(Disk.File file, long from, long to) throws IOException {
        try {
            Zeros.fill(file, from, to, Zeros.LARGEST_WRITE);
        } catch (IOException e) {
            file.truncate(from);
            throw e;
        }
    }

    private void addPage(Disk.Longs page) {
        capacity += cellsIn(pages.length);
        pages = Arrays.copyOf(pages, pages.length + 1);
        pages[pages.length - 1] = page;
    }

    private long fileBytes() throws IOException {
        try (Disk.File file = disk.open(name)) {
            return file.size();
        }
    }

    private int cellsIn(int page) {
        return 1 << Math.min(firstPageShift + page, LARGEST_PAGE_SHIFT);
    }

    // With the first page's size added to an index, each page that doubles starts at a power of two.
    private Disk.Longs pageOf(long index) {
        long place = index + (1L << firstPageShift);
        int shift = shiftOf(place);
        return pages[shift - firstPageShift + (int) (place >>> shift) - 1];
    }

    private int offsetOf(long index) {
        long place = index + (1L << firstPageShift);
        return ((int) place & ((1 << shiftOf(place)) - 1)) * Long.BYTES;
    }

    private static int shiftOf(long place) {
        return Math.min(Long.SIZE - 1 - Long.numberOfLeadingZeros(place), LARGEST_PAGE_SHIFT);
    }

    private long cell(long index, long value) {
        long shifted = value << CHECK_BITS;
        return shifted | fold(shifted ^ mix(index + salt));
    }

    private long checked(long index, long cell) {
        if (fold(cell ^ mix(index + salt)) != 0) {
            throw new IndexDamage(disk.path());
        }
        return cell;
    }

    private long sumOf(Disk.Longs page, long start, int cells) {
        long total = 0;
        for (int i = 0; i < cells; i++) {
            total += term(start + i, page.getLong(i * Long.BYTES));
        }
        return total;
    }

    private long term(long index, long cell) {
        return mix(cell ^ mix(index + salt));
    }

    /** Returns the XOR of the four quarters, which any damage within 16 bits in a row changes. */
    private static long fold(long bits) {
        long halves = bits ^ (bits >>> Integer.SIZE);
        return (halves ^ (halves >>> CHECK_BITS)) & 0xFFFF;
    }

    /** Takes only as much heap as has been written to it. */
    private static final class HeapPage implements Disk.Longs {
        private long[] cells = new long[1];

        @Override
        public long getLong(int offset) {
            return cells[offset / Long.BYTES];
        }

        @Override
        public void putLong(int offset, long value) {
            if (offset / Long.BYTES == cells.length) {
                cells = Arrays.copyOf(cells, 2 * cells.length);
            }
            cells[offset / Long.BYTES] = value;
        }
    }
}
