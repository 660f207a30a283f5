package shop;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.cache.NearCache;
import java.util.Optional;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@EnableCaching
public class Shop {
    @Model(realName = "account")
    public record Account(@Key long id, @Unique String email) {}

    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }

    @Bean
    NearCache<Long, Account> hotAccounts(Shop_AccountTable accounts) {
        return NearCache.of(accounts, 1 << 20);
    }

    @RestController
    static class Accounts {
        private final Shop_AccountTable accounts;
        private final NearCache<Long, Account> hot;

        Accounts(Shop_AccountTable accounts, NearCache<Long, Account> hot) {
            this.accounts = accounts;
            this.hot = hot;
        }

        @RequestMapping("/put/{id}/{email}")
        public Account put(@PathVariable long id, @PathVariable String email) {
            return accounts.put(new Account(id, email));
        }

        @RequestMapping("/find/{email}")
        public Account find(@PathVariable String email) {
            return accounts.findByEmail(email).orElseThrow();
        }

        @RequestMapping("/near/{id}")
        public Account near(@PathVariable long id) {
            return hot.get(id).orElseThrow();
        }

        @RequestMapping("/cached/{id}")
        @Cacheable("accounts")
        public Optional<Account> cached(@PathVariable long id) {
            return accounts.get(id);
        }

        @RequestMapping("/synced/{id}")
        @Cacheable(cacheNames = "accounts", sync = true)
        public Account synced(@PathVariable long id) {
            return accounts.get(id).orElseThrow();
        }

        @RequestMapping("/cache/{id}/{email}")
        @CachePut(cacheNames = "accounts", key = "#id")
        public Account cache(@PathVariable long id, @PathVariable String email) {
            return new Account(id, email);
        }

        @RequestMapping("/evict/{id}")
        @CacheEvict("accounts")
        public void evict(@PathVariable long id) {}

        @RequestMapping("/clear")
        @CacheEvict(cacheNames = "accounts", allEntries = true)
        public void clear() {}
    }
}
