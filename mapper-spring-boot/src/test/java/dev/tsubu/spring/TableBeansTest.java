package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Table;
import dev.tsubu.spring.shop.Account;
import dev.tsubu.spring.shop.AccountTable;
import dev.tsubu.spring.shop.ShopApplication;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.stereotype.Service;

class TableBeansTest {
    private static final Account ADA = new Account(1, "ada@example.com");

    @Service
    static class Accounts {
        private final AccountTable accounts;

        Accounts(AccountTable accounts) {
            this.accounts = accounts;
        }

        Optional<Account> withEmail(String email) {
            return accounts.findByEmail(email);
        }
    }

    record Generic(Table<Long, Account> accounts) {}

    @Configuration(proxyBeanMethods = false)
    static class OwnTable {
        @Bean
        AccountTable own(Mapper mapper) {
            return AccountTable.open(mapper);
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class OwnGenericTable {
        @Bean
        Table<Long, Account> own(Mapper mapper) {
            return AccountTable.open(mapper);
        }
    }

    private final ApplicationContextRunner bare =
            new ApplicationContextRunner().withUserConfiguration(ShopApplication.class);
    private final ApplicationContextRunner inMemory = bare.withPropertyValues("tsubu.url=memory:");

    @Test
    void tableIsInjectedByItsClassOrItsGenericType() {
        inMemory.withBean(Accounts.class).withBean(Generic.class).run(context -> {
            context.getBean(Generic.class).accounts().insert(ADA);

            assertThat(context.getBean(Accounts.class).withEmail(ADA.email())).contains(ADA);
        });
    }

    @Test
    void everyTableOfTheApplicationAndNoOtherOpensOnFirstUse() {
        inMemory.run(context -> {
            String archive = "dev.tsubu.spring.shop.archive.AccountTable";
            assertThat(context.getBeanNamesForType(Table.class))
                    .contains(AccountTable.class.getName(), archive)
                    .allMatch(name -> name.startsWith("dev.tsubu.spring.shop."))
                    .noneMatch(context.getBeanFactory()::containsSingleton);

            assertThat(context.getBean(archive, Table.class).count()).isZero();
        });
    }

    @Test
    void ownTableReplacesTheBean() {
        for (Class<?> own : new Class<?>[] {OwnTable.class, OwnGenericTable.class}) {
            inMemory.withUserConfiguration(own)
                    .run(context -> assertThat(context.getBeanNamesForType(Table.class))
                            .contains("own", "dev.tsubu.spring.shop.archive.AccountTable")
                            .doesNotContain(AccountTable.class.getName()));
        }
    }

    @Test
    void tablesOpenOnThePrimaryMapper() {
        bare.withBean("mapper", Mapper.class, () -> Mapper.open("memory:"))
                .withBean("main", Mapper.class, () -> Mapper.open("memory:"), bean -> bean.setPrimary(true))
                .run(context -> {
                    context.getBean(AccountTable.class).insert(ADA);

                    assertThat(AccountTable.open(context.getBean("main", Mapper.class))
                                    .get(1L))
                            .contains(ADA);
                    assertThat(AccountTable.open(context.getBean("mapper", Mapper.class))
                                    .get(1L))
                            .isEmpty();
                });
    }

    @Test
    void withoutOneMapperToChooseThereAreNoTables() {
        bare.run(context -> assertThat(context).doesNotHaveBean(Table.class));
        bare.withBean("one", Mapper.class, () -> Mapper.open("memory:"))
                .withBean("other", Mapper.class, () -> Mapper.open("memory:"))
                .run(context -> assertThat(context).doesNotHaveBean(Table.class));
    }
}
