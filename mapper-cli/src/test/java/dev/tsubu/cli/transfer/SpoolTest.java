package dev.tsubu.cli.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    // The longer keys do not fit in memory together.
    @ParameterizedTest
    @ValueSource(ints = {0, 2000})
    void onlyTheLastRowOfEachKeyComesBack(int padding) throws IOException {
        Random random = new Random(14);
        Map<String, Long> lastLines = new HashMap<>();
        List<Long> lines = new ArrayList<>();
        try (Spool spool = new Spool()) {
            for (long line = 1; line <= 3000; line++) {
                String key = "k".repeat(padding) + random.nextInt(5000);
                spool.addKey(line, key);
                lastLines.put(key, line);
            }

            spool.forEachBatch(250, batch -> batch.forEach(row -> lines.add(row.line())));

            assertThat(lines).isEqualTo(lastLines.values().stream().sorted().toList());
            assertThat(spool.repeats()).isEqualTo(3000 - lastLines.size());
        }
    }
}
