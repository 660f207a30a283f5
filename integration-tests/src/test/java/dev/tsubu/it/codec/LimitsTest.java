package dev.tsubu.it.codec;

import static dev.tsubu.it.codec.Rows.EVERY;
import static dev.tsubu.it.codec.Rows.decode;
import static dev.tsubu.it.codec.Rows.every;
import static dev.tsubu.it.codec.Rows.hex;
import static dev.tsubu.it.codec.Rows.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.it.Folder;
import dev.tsubu.it.codec.Models.Address;
import dev.tsubu.it.codec.Models.Every;
import dev.tsubu.it.codec.Models.Node;
import dev.tsubu.it.codec.Models.Size;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits on size and nesting, and on the memory that a row can claim. */
class LimitsTest {
    private static final int MAX_BYTES = 16 << 20;

    @Test
    void rowOf16MibIsTheLargest() {
        // The map, the id and the header take 7 bytes.
        for (Function<Integer, Models_EveryTable.Builder> row : List.<Function<Integer, Models_EveryTable.Builder>>of(
                size -> every().bytes(new byte[size - 7]),
                size -> every().text("a".repeat(size - 7)),
                size -> every().text("粒" + "a".repeat(size - 10)))) {
            byte[] largest = EVERY.encode(row.apply(MAX_BYTES).build());
            assertThat(largest.length).isEqualTo(MAX_BYTES);
            assertThat(Arrays.equals(EVERY.encode(EVERY.decode(0, largest)), largest))
                    .isTrue();
            assertThatThrownBy(() -> EVERY.encode(row.apply(MAX_BYTES + 1).build()))
                    .isInstanceOf(LimitExceededException.class)
                    .hasMessageContaining("16 MiB");
        }
        assertThatThrownBy(() -> EVERY.decode(0, new byte[MAX_BYTES + 1]))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("16 MiB");
    }

    @Test
    void nestingOf64IsTheDeepest() {
        // The row is one level, and each node two: its map and its list. The last node has no list.
        Node deepest = new Node(null);
        for (int i = 0; i < 31; i++) {
            deepest = new Node(List.of(deepest));
        }
        Node tooDeep = new Node(List.of(deepest));

        assertThat(roundTrip(every().tree(deepest)).tree()).isEqualTo(deepest);
        assertThatThrownBy(() -> EVERY.encode(every().tree(tooDeep).build()))
                .isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> decode("81 21" + "81 01 91".repeat(31) + "81 01 90"))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("deeper than the limit of 64");
    }

    @Test
    void unknownColumnHasTheSameNestingLimit() {
        assertThat(decode("81 7f" + "91".repeat(63) + "c0")).isEqualTo(every().build());
        assertThatThrownBy(() -> decode("81 7f" + "91".repeat(64) + "c0")).isInstanceOf(CorruptRowException.class);
    }

    @Test
    void valueThatContainsItselfIsRefusedAndHarmsNoLaterCall() {
        Node cycle = new Node(new ArrayList<>());
        cycle.children().add(cycle);

        assertThatThrownBy(() -> EVERY.encode(every().tree(cycle).build()))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("contains itself");
        assertThat(EVERY.encode(every().list(List.of()).build())).isEqualTo(hex("81 16 90"));
    }

    @Test
    void bigNumberHasAtMost10000Characters() {
        BigInteger longest = BigInteger.TEN.pow(9_999);

        assertThat(roundTrip(every().huge(longest)).huge()).isEqualTo(longest);
        assertThatThrownBy(() -> EVERY.encode(every().huge(longest.negate()).build()))
                .isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> EVERY.decode(0, Reference.pack(Map.of(13, "1".repeat(10_001)))))
                .isInstanceOf(CorruptRowException.class);
    }

    @Test
    void rowsThatClaimMuchFailInASmallHeap(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process java = new ProcessBuilder(
                        Folder.JAVA, "-Xmx32m", "-cp", System.getProperty("java.class.path"), SmallHeap.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(java.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            java.destroyForcibly();
        }

        assertThat(Files.readAllLines(output))
                .filteredOn(line -> !line.startsWith("Picked up"))
                .containsExactlyElementsOf(
                        SmallHeap.ROWS.stream().map(row -> "corrupt").toList());
    }

    static final class SmallHeap {
        static final List<String> ROWS = List.of(
                "81 16 dd7fffffff",
                "81 17 dd7fffffff",
                "81 18 ddffffffff",
                "81 1a df7fffffff",
                "81 09 db7fffffff",
                "81 0a c67fffffff",
                "81 7f dd7fffffff",
                "81 7f c97fffffff01",
                "df 7fffffff",
                "81 7f" + "91".repeat(100_000) + "c0",
                "81 21" + "810191".repeat(100_000) + "c0",
                // Each list claims a million elements, and there are bytes enough for any one of them.
                "81 21" + "8101dd00100000".repeat(31) + "c1".repeat(1 << 20));

        public static void main(String[] arguments) {
            for (String row : ROWS) {
                try {
                    System.out.println(decode(row));
                } catch (CorruptRowException e) {
                    System.out.println("corrupt");
                }
            }
        }
    }

    @Test
    void encodingAllocatesOnlyItsResult() {
        Every row = every().text("粒 and ASCII")
                .large(1L << 40)
                .size(Size.M)
                .list(List.of("a", "b"))
                .address(new Address("c", 1))
                .build();
        byte[] result = EVERY.encode(row);

        assertThat(allocatedBy(() -> EVERY.encode(row)))
                .isEqualTo(allocatedBy(() -> Arrays.copyOf(result, result.length)));
    }

    private static long allocatedBy(Supplier<byte[]> call) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        byte[][] kept = new byte[10_000][];
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < kept.length; i++) {
            kept[i] = call.get();
        }
        return (threads.getCurrentThreadAllocatedBytes() - before) / kept.length;
    }
}
