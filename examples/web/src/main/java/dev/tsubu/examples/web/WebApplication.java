package dev.tsubu.examples.web;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.web.servlet.config.annotation.CorsRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Starts the service. The property {@code tsubu.url} says where its rows are stored. */
@SpringBootApplication
@EnableScheduling
public class WebApplication implements WebMvcConfigurer {
    public static void main(String[] args) {
        SpringApplication.run(WebApplication.class, args);
    }

    /** Lets a front end on this machine call the API from a browser. */
    @Override
    public void addCorsMappings(CorsRegistry cors) {
        cors.addMapping("/api/**")
                .allowedOriginPatterns("http://localhost:[*]", "http://127.0.0.1:[*]")
                .allowedMethods("*");
    }
}
