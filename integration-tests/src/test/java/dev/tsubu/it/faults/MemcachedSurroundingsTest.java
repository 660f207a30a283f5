package dev.tsubu.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.it.TestClock;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands between an application and its memcached servers. */
class MemcachedSurroundingsTest {
    @AutoClose
    private final TestServer server = TestServer.memcached();

    @Test
    void writeAfterABalancerHasForgottenTheIdleConnectionTakesAFreshOne() {
        TestClock clock = TestClock.stopped();
        try (FaultProxy balancer = FaultProxy.to(server);
                Mapper mapper = Mapper.builder(balancer.uri() + "?timeout=20s")
                        .clock(clock)
                        .build()) {
            TicketTable tickets = TicketTable.open(mapper);
            tickets.put(new Ticket(1));
            clock.advance(Duration.ofSeconds(61));
            balancer.forgetConnections();

            tickets.insert(new Ticket(2));

            assertThat(tickets.getAll(List.of(1L, 2L))).hasSize(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"perl", "perl-ketama"})
    void namespaceOfTheBuilderPlacesKeysAsThatOfTheUri(String hash) {
        List<Long> ids = LongStream.range(0, 100).boxed().toList();
        try (TestServer second = TestServer.memcached()) {
            String uri = server.uri() + ",127.0.0.1:" + second.port() + "?timeout=20s&hash=" + hash;
            try (Mapper byUri = Mapper.open(uri + "&namespace=app/");
                    Mapper byBuilder = Mapper.builder(uri).namespace("app/").build()) {
                TicketTable.open(byUri).putAll(ids.stream().map(Ticket::new).toList());

                assertThat(TicketTable.open(byBuilder).getAll(ids)).hasSize(100);
            }
        }
    }
}
