package dev.tsubu.tuplespace;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLogSpaceTest extends TupleSpaceRules {
    @TempDir
    Path directory;

    @Override
    Drip openDrip() {
        return Drip.open("drip:" + directory + "?sync=os");
    }

    @Test
    void manyPagesOfTuplesAndALeaseSurviveReopening() {
        LongStream.range(0, 3 * SpaceLog.PAGE).forEach(n -> space.write("job", n));
        List<Object> leased = take(space).tuple();
        assertThat(other.readAll(JOB)).hasSize(3 * SpaceLog.PAGE - 1);
        drip.close();

        drip = openDrip();

        assertThat(TupleSpace.open(drip, "s").readAll(JOB))
                .hasSize(3 * SpaceLog.PAGE - 1)
                .doesNotHaveDuplicates()
                .doesNotContain(leased);
    }

    @Test
    void largeTuplesAreAllSeenThoughTheirPagesAreShort() {
        LongStream.range(0, 6).forEach(n -> space.write("job", new byte[1 << 20]));

        assertThat(other.readAll(JOB).size()).isEqualTo(6);
        assertThat(TupleSpace.open(drip, "s").readAll(JOB).size()).isEqualTo(6);
    }

    @Test
    void counterOfTheManualCounts() {
        try (TupleSpace space = TupleSpace.open(drip, "counters")) {
            space.write("count", 0);

            Template count = Template.of("count", Long.class);
            Optional<Lease> taken = space.take(count, Duration.ofSeconds(30), Duration.ofSeconds(5));
            taken.ifPresent(lease -> lease.replace("count", (Long) lease.tuple().get(1) + 1));

            assertThat(space.read(count, ZERO)).contains(List.of("count", 1L));
        }
    }
}
