package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.zip.CRC32;

/** Says which server holds a key. It knows only the hosts as written, so neither an outage nor DNS moves a key. */
@FunctionalInterface
interface Placement {
    /** Returns the server's position in the list of hosts. */
    int serverOf(byte[] key);

    static Placement of(String hash, List<InetSocketAddress> hosts, String namespace) {
        ToLongFunction<byte[]> perlHash = perlHash(namespace.getBytes(UTF_8));
        Placement placement = switch (hash) {
            case "ketama" -> ring(ketamaPoints(hosts), Placement::ketamaHash);
            case "perl" -> key -> (int) ((perlHash.applyAsLong(key) >> 16) & 0x7fff) % hosts.size();
            case "perl-ketama" -> ring(perlPoints(hosts), perlHash);
            default -> throw new IllegalArgumentException("The option hash must be ketama, perl or perl-ketama");
        };
        return hosts.size() == 1 ? key -> 0 : placement;
    }

    /** Cache::Memcached::Fast leaves its namespace out of the hash. */
    private static ToLongFunction<byte[]> perlHash(byte[] namespace) {
        return key -> {
            int skip = namespace.length;
            int from = key.length >= skip && Arrays.equals(key, 0, skip, namespace, 0, skip) ? skip : 0;
            CRC32 crc = new CRC32();
            crc.update(key, from, key.length - from);
            return crc.getValue();
        };
    }

    private static Placement ring(NavigableMap<Long, Integer> ring, ToLongFunction<byte[]> hash) {
        long[] points = ring.keySet().stream().mapToLong(Long::longValue).toArray();
        int[] servers = ring.values().stream().mapToInt(Integer::intValue).toArray();
        return key -> {
            int found = Arrays.binarySearch(points, hash.applyAsLong(key));
            return servers[(found >= 0 ? found : -found - 1) % points.length];
        };
    }

    private static long ketamaHash(byte[] key) {
        return Integer.toUnsignedLong(md5(key).getInt());
    }

    /** Not spymemcached's method, which Amazon's fork of that library lacks. */
    private static ByteBuffer md5(byte[] bytes) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("MD5").digest(bytes))
                    .order(ByteOrder.LITTLE_ENDIAN);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java platform has no MD5, which hash=ketama needs", e);
        }
    }

    /** spymemcached's own locator would hash resolved addresses, and needs open connections. */
    private static NavigableMap<Long, Integer> ketamaPoints(List<InetSocketAddress> hosts) {
        NavigableMap<Long, Integer> ring = new TreeMap<>();
        for (int server = 0; server < hosts.size(); server++) {
            InetSocketAddress host = hosts.get(server);
            for (int i = 0; i < 40; i++) {
                ByteBuffer points = md5((host.getHostString() + ":" + host.getPort() + "-" + i).getBytes(UTF_8));
                while (points.hasRemaining()) {
                    ring.put(Integer.toUnsignedLong(points.getInt()), server);
                }
            }
        }
        return ring;
    }

    /** The ring of Cache::Memcached::Fast with {@code ketama_points => 150}. */
    private static NavigableMap<Long, Integer> perlPoints(List<InetSocketAddress> hosts) {
        NavigableMap<Long, Integer> ring = new TreeMap<>();
        for (int server = 0; server < hosts.size(); server++) {
            InetSocketAddress host = hosts.get(server);
            long point = 0;
            for (int i = 0; i < 150; i++) {
                CRC32 crc = new CRC32();
                crc.update((host.getHostString() + "\0" + host.getPort()).getBytes(UTF_8));
                crc.update(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, (int) point));
                point = crc.getValue();
                ring.putIfAbsent(point, server);
            }
        }
        return ring;
    }
}
