package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.it.Site;
import dev.tsubu.testkit.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Indexed tables on a Redis that evicts, or that allows few commands. */
class RedisSettingsTest {
    private static final User ADA = User.of(1);

    @AutoClose
    private final TestServer redis = TestServer.redis("--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru");

    @AutoClose
    private final Jedis admin = new Jedis("127.0.0.1", redis.port(), 60_000);

    @Test
    void indexedTableIsRefusedUntilRedisStopsEvicting() {
        try (Mapper mapper = open("")) {
            UserTable users = UserTable.open(mapper);

            assertThatThrownBy(() -> users.put(ADA))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContainingAll("allkeys-lru", "eviction=accept");
            assertThatThrownBy(() -> users.findByEmail(ADA.email())).isInstanceOf(UnsupportedByStoreException.class);
            assertThat(admin.dbSize()).isZero();

            admin.configSet("maxmemory-policy", "volatile-lru");
            users.put(ADA);
            assertThat(users.findByEmail(ADA.email())).contains(ADA);
        }
    }

    @Test
    void optionAcceptsEvictionForItsOwnMapperOnly() {
        try (Mapper accepting = open("?eviction=accept");
                Mapper plain = open("")) {
            UserTable.open(accepting).put(ADA);

            assertThat(UserTable.open(accepting).findByEmail(ADA.email())).contains(ADA);
            assertThatThrownBy(() -> UserTable.open(plain).findByEmail(ADA.email()))
                    .isInstanceOf(UnsupportedByStoreException.class);
        }
    }

    @Test
    void tableWithoutIndexesWorksOnARedisThatEvicts() {
        try (Mapper mapper = open("")) {
            BareUserTable.open(mapper).delete(1L);

            assertThat(admin.info("commandstats")).contains("cmdstat_del:calls=1");
        }
    }

    @Test
    void indexesWorkWithOnlyTheCommandsThatTheManualLists() {
        admin.aclSetUser(
                "default",
                ("-@all +hello +get +mget +exists +set +mset +del +evalsha +eval +scan +strlen +pttl +type +zadd +zrem"
                                + " +zrangebylex +zrevrangebylex")
                        .split(" "));
        try (Mapper mapper = open("")) {
            UserTable users = UserTable.open(mapper);

            users.put(ADA);
            users.put(User.of(2));
            users.delete(2L);
            users.rebuildIndexes();
            users.sweepIndexes();

            assertThat(users.findByEmail(ADA.email())).contains(ADA);
            assertThat(users.scan()).containsExactly(ADA);
        }
    }

    private Mapper open(String options) {
        return Mapper.builder(redis.uri() + options).timeout(Site.TIMEOUT).build();
    }
}
