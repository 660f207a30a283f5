package dev.tsubu.redis.client.internal;

import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How all the servers of one client are reached.
 *
 * @param network the resolver and the clock
 * @param tls null for plain TCP
 * @param hostNames the hosts of the URI that are names rather than IP addresses
 */
record Transport(Network network, @Nullable SSLContext tls, List<String> hostNames) {}
