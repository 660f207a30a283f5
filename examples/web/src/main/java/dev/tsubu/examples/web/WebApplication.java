package dev.tsubu.examples.web;

import dev.tsubu.Mapper;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Starts the service. The property {@code tsubu.url} says where its rows are stored. */
@SpringBootApplication
public class WebApplication {
    public static void main(String[] args) {
        SpringApplication.run(WebApplication.class, args);
    }

    @Bean
    AccountTable accounts(Mapper mapper) {
        return AccountTable.open(mapper);
    }

    @Bean
    LoginTable logins(Mapper mapper) {
        return LoginTable.open(mapper);
    }
}
