package dev.tsubu.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/drip.md that need generated code. */
class RecordsInAStreamTest {
    @Test
    void recordComesBackFromItsEntry(@TempDir Path directory) {
        try (Drip drip = Drip.open("drip:" + directory)) {
            drip.write(PaymentTable.SCHEMA.encode(new Payment(42, 1_980)), "payments");

            Entry newest = drip.older(Drip.END, "payments").orElseThrow();
            Payment payment = PaymentTable.SCHEMA.decode(newest.value());

            assertThat(payment).isEqualTo(new Payment(42, 1_980));
        }
    }
}
