package dev.tsubu.spring.shop;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;

/** Makes this package, with those below it, the application's. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
public class ShopApplication {}
