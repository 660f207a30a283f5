package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service on embedded Drip. */
class OnDripTest extends BlogContract {
    private Blog blog;

    @BeforeAll
    void start(@TempDir Path directory) {
        blog = new Blog("drip:" + directory + "?keep=1d&timeout=60s");
    }

    @AfterAll
    void stop() {
        blog.close();
    }

    @Override
    Blog blog() {
        return blog;
    }

    @Test
    void loginEndsHalfAnHourAfterItsLastUse(@TempDir Path directory) {
        LaterClock clock = new LaterClock();
        Supplier<Mapper> mapper = () -> Mapper.builder("drip:" + directory + "?timeout=60s")
                .clock(clock)
                .build();
        try (Blog later = new Blog("memory:", context -> context.registerBean(Mapper.class, mapper))) {
            Client ada = later.newUser();

            clock.minutes.addAndGet(20);
            ada.get("/api/user").expect(200);
            clock.minutes.addAndGet(20);
            ada.get("/api/user").expect(200);
            clock.minutes.addAndGet(31);
            ada.get("/api/user").expectError(401, "token", "is invalid or has expired");
        }
    }

    @Test
    void browsersMayCallFromThisMachineOnly() {
        assertThat(preflightFrom("http://localhost:4200")).isEqualTo(200);
        assertThat(preflightFrom("https://example.com")).isEqualTo(403);
    }

    private int preflightFrom(String origin) {
        HttpRequest request = HttpRequest.newBuilder(blog.uri("/api/user"))
                .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "PUT")
                .header("Access-Control-Request-Headers", "authorization")
                .build();
        return Client.HTTP
                .sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }

    private static final class LaterClock extends Clock {
        final AtomicInteger minutes = new AtomicInteger();

        @Override
        public Instant instant() {
            return Instant.now().plus(Duration.ofMinutes(minutes.get()));
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }
}
