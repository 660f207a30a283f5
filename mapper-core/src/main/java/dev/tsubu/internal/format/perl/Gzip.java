package dev.tsubu.internal.format.perl;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.codec.RowLimits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compression of Perl's memcached clients, bounded by the row limit. */
final class Gzip {
    private Gzip() {}

    static byte[] expand(byte[] compressed) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
            byte[] value = in.readNBytes(RowLimits.MAX_BYTES);
            if (in.read() >= 0) {
                throw new CorruptRowException("it expands past the limit of 16 MiB");
            }
            return value;
        } catch (IOException e) {
            throw new CorruptRowException("its flags say gzip, but it is damaged or is not gzip", null, e);
        }
    }

    static byte[] compress(byte[] value) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }
}
