package dev.tsubu.bench.spring;

import dev.tsubu.bench.rows.IndexedUser;
import dev.tsubu.bench.rows.User;
import java.util.List;
import java.util.Optional;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.repository.configuration.EnableRedisRepositories;
import org.springframework.data.repository.ListCrudRepository;

/** Spring Data Redis at its leanest: a plain context without Boot, on pooled Jedis, with no keyspace listener. */
@Configuration(proxyBeanMethods = false)
@EnableRedisRepositories(considerNestedRepositories = true)
public class Repositories {
    /** The rows without indexes. */
    public interface Users extends ListCrudRepository<User, Long> {}

    interface IndexedUsers extends ListCrudRepository<IndexedUser, Long> {
        Optional<IndexedUser> findByEmail(String email);

        List<IndexedUser> findByOrg(String org);
    }

    /** Starts a context on the Redis at that port. */
    public static AnnotationConfigApplicationContext start(int port) {
        var context = new AnnotationConfigApplicationContext();
        context.registerBean(
                RedisConnectionFactory.class,
                () -> new JedisConnectionFactory(
                        new RedisStandaloneConfiguration("127.0.0.1", port),
                        JedisClientConfiguration.builder().usePooling().build()));
        context.register(Repositories.class);
        context.refresh();
        return context;
    }

    @Bean
    RedisTemplate<byte[], byte[]> redisTemplate(RedisConnectionFactory connections) {
        RedisTemplate<byte[], byte[]> template = new RedisTemplate<>();
        template.setConnectionFactory(connections);
        return template;
    }
}
