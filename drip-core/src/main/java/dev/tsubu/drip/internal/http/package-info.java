/** Drip over HTTP: the server, the client and the protocol between them, which docs/drip-server.md describes. */
@NullMarked
package dev.tsubu.drip.internal.http;

import org.jspecify.annotations.NullMarked;
