package dev.tsubu.spring;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperListener;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.support.SimpleValueWrapper;

/** Encodes and decodes the values of one cache. A value that cannot be stored or read is a warning and a miss. */
record CacheCoding(String table, CacheValues values, MapperListener listener) {
    /** Returns null if this value cannot be stored. Throws {@link CacheValues.RefusedType} if none of its class can. */
    byte @Nullable [] encode(@Nullable Object value) {
        try {
            return values.encode(value);
        } catch (CacheValues.RefusedType e) {
            throw e;
        } catch (IllegalArgumentException | LimitExceededException e) {
            warn("A value could not be cached", e);
            return null;
        }
    }

    /** Returns null for a miss. */
    @Nullable
    ValueWrapper decode(byte @Nullable [] bytes) {
        try {
            return bytes == null ? null : new SimpleValueWrapper(values.decode(bytes));
        } catch (CacheValues.UnknownType ofAnotherRelease) {
            return null;
        } catch (RuntimeException e) {
            warn("A cached value does not decode, which counts as a miss", e);
            return null;
        }
    }

    void warn(String message, Throwable cause) {
        listener.onWarning(table, message, cause);
    }
}
