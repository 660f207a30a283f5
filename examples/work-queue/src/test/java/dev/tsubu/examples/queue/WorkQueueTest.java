package dev.tsubu.examples.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkQueueTest {
    @Test
    void everyJobIsCountedOnceThoughAWorkerIsKilled(@TempDir Path directory) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        WorkQueue.run(directory.toString(), new PrintStream(out, true, UTF_8));

        assertThat(out.toString(UTF_8)).contains("Killed a worker", "There are 9592 primes below 100000");
        assertThat(ProcessHandle.current().children()).isEmpty();
        try (Drip drip = Drip.open("drip:" + directory)) {
            Template jobOrResult = Template.of(Template.ANY, Template.ANY, Template.ANY);
            assertThat(TupleSpace.open(drip, Worker.SPACE).readAll(jobOrResult)).isEmpty();
        }
    }
}
