package dev.tsubu.drip.contract;

import static dev.tsubu.drip.support.Background.PATIENCE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays what Ruby's Drip 0.1.1 answered to 15 random sequences of 60 operations. */
class RecordedTracesTest extends DripContract {
    private static final Gson JSON = new GsonBuilder().serializeNulls().create();

    private record RecordedEntry(long key, String value, List<String> tags) {}

    private record Condition(String tag, long key) {}

    private record Args(
            Long key,
            long at,
            String value,
            List<String> tags,
            String tag,
            int n,
            int atLeast,
            List<Condition> conditions) {}

    private record Step(String op, Args args, JsonElement result, String error) {}

    private record Trace(String name, List<Step> steps) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Trace> traces() throws IOException {
        try (InputStream in = RecordedTracesTest.class.getResourceAsStream("/drip-traces.jsonl")) {
            List<Trace> traces = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> JSON.fromJson(line, Trace.class))
                    .toList();
            assertThat(traces).hasSize(15).allMatch(trace -> trace.steps().size() == 60);
            return traces;
        }
    }

    @ParameterizedTest
    @MethodSource("traces")
    void answersAsTheOriginalDid(Trace trace) throws Exception {
        for (int i = 0; i < trace.steps().size(); i++) {
            Step step = trace.steps().get(i);
            if (step.error() == null) {
                // As text, because Gson compares numbers as doubles.
                assertThat(JSON.toJson(run(step)))
                        .as("step %d, %s", i, step.op())
                        .isEqualTo(JSON.toJson(step.result()));
            } else {
                assertThat(step.error()).isEqualTo("InvalidTime");
                assertThatIllegalArgumentException().as("step %d", i).isThrownBy(() -> run(step));
            }
        }
    }

    private Object run(Step step) throws Exception {
        Args args = step.args();
        String[] tags = args == null || args.tags() == null ? null : args.tags().toArray(String[]::new);
        return switch (step.op()) {
            case "write_at" -> drip.writeAt(args.at(), bytes(args.value()), tags);
            case "write_after" -> drip.writeAfter(args.at(), bytes(args.value()), tags);
            case "write_if_latest" -> {
                List<Latest> conditions = args.conditions().stream()
                        .map(condition -> new Latest(condition.tag(), condition.key()))
                        .toList();
                OptionalLong key = drip.writeIfLatest(conditions, bytes(args.value()), tags);
                yield key.isPresent() ? key.getAsLong() : null;
            }
            case "fetch" -> recorded(drip.fetch(args.key()));
            case "read" -> recorded(drip.read(args.key(), args.n(), args.atLeast(), PATIENCE));
            case "read_tag" -> recorded(drip.readTag(args.key(), args.tag(), args.n(), args.atLeast(), PATIENCE));
            case "head" -> recorded(drip.head(args.n(), args.tag()));
            case "older" -> recorded(drip.older(args.key() == null ? Drip.END : args.key(), args.tag()));
            case "newer" -> recorded(drip.newer(args.key(), args.tag()));
            case "latest?" -> drip.isLatest(args.key(), args.tag());
            case "tag_next" -> drip.tagNext(args.tag()).orElse(null);
            case "tag_prev" -> drip.tagPrev(args.tag()).orElse(null);
            case "reopen" -> {
                reopen();
                yield null;
            }
            default -> throw new AssertionError("Unknown operation " + step.op());
        };
    }

    private static RecordedEntry recorded(Optional<Entry> found) {
        return found.map(one -> recorded(List.of(one)).get(0)).orElse(null);
    }

    private static List<RecordedEntry> recorded(List<Entry> entries) {
        return entries.stream()
                .map(one -> new RecordedEntry(one.key(), text(one), one.tags()))
                .toList();
    }
}
