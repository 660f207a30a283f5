package dev.tsubu.internal.format.perl;

import static dev.tsubu.internal.format.perl.FromPerl.next;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.spi.RowReader;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Packs native values for one of Perl's two readers. */
enum ToPerl {
    /** Data::MessagePack. */
    XS(PerlRows.XS) {
        @Override
        boolean reads(RawValue packedByPerl) {
            return true;
        }

        @Override
        RawValue pack(RawValue value, Function<String, RuntimeException> refusal) {
            return packForXs(value, 1, refusal);
        }
    },

    /** The fallback inside Data::Model. */
    PURE(PerlRows.PURE) {
        @Override
        boolean reads(RawValue packedByPerl) {
            return PerlScalar.suitsFallbackReader(packedByPerl);
        }

        @Override
        RawValue pack(RawValue value, Function<String, RuntimeException> refusal) {
            return switch (value.kind()) {
                case NIL -> value;
                case EXTENSION -> throw refusal.apply(NO_TIMESTAMPS);
                case ARRAY, MAP ->
                    throw refusal.apply("a collection or an embedded value. Store it as text with @Convert, or give"
                            + " Perl Data::MessagePack and use format=data-model");
                case FLOAT ->
                    packForFallback(PerlScalar.exactText(value.reader().readDouble()));
                default -> packForFallback(Objects.requireNonNull(PerlScalar.text(value)));
            };
        }
    };

    private static final String NO_TIMESTAMPS =
            "a timestamp or another extension. Store an Instant or a Date as a number or as text with @Convert";
    private static final int XS_MAX_DEPTH = 32;
    private static final long MAX_UINT32 = 0xffffffffL;
    private static final Pattern DIGITS = Pattern.compile("0|[1-9][0-9]{0,9}");

    final String option;

    ToPerl(String option) {
        this.option = option;
    }

    /** Returns whether this reader can read a value that either of Perl's writers packed. */
    abstract boolean reads(RawValue packedByPerl);

    /** Packs a column's key or value; {@code refusal} takes a description of what this reader cannot read. */
    abstract RawValue pack(RawValue value, Function<String, RuntimeException> refusal);

    // Perl's own packer also makes a number of 007. Its reader takes the string as well, which loses nothing.
    private static RawValue packForFallback(String text) {
        long number = DIGITS.matcher(text).matches() ? Long.parseLong(text) : Long.MAX_VALUE;
        return number <= MAX_UINT32 ? RawValue.of(number) : PerlScalar.asStr(text);
    }

    private static RawValue packForXs(RawValue value, int depth, Function<String, RuntimeException> refusal) {
        return switch (value.kind()) {
            case EXTENSION -> throw refusal.apply(NO_TIMESTAMPS);
            // Perl would read a boolean as an object, and a str as characters where it stores bytes.
            case BOOLEAN -> RawValue.of(value.reader().readBoolean() ? 1 : 0);
            case STRING -> PerlScalar.asBin(Objects.requireNonNull(PerlScalar.text(value)));
            case ARRAY, MAP -> packCollection(value, depth + 1, refusal);
            default -> value;
        };
    }

    private static RawValue packCollection(RawValue value, int depth, Function<String, RuntimeException> refusal) {
        if (depth > XS_MAX_DEPTH) {
            throw refusal.apply("values nested more than " + XS_MAX_DEPTH + " deep. Flatten them");
        }
        boolean map = value.kind() == ValueKind.MAP;
        RowReader in = value.reader();
        int size = map ? in.readMapHeader() : in.readArrayHeader();
        return RawValue.written(out -> {
            if (map) {
                out.writeMapHeader(size);
            } else {
                out.writeArrayHeader(size);
            }
            for (int i = 0; i < size; i++) {
                if (map) {
                    RawValue key = packForXs(next(in), depth, refusal);
                    if (PerlScalar.text(key) == null) {
                        throw refusal.apply(
                                "a map key that is null, a collection or an embedded value. Use text or numbers");
                    }
                    out.writeRaw(key.bytes());
                }
                out.writeRaw(packForXs(next(in), depth, refusal).bytes());
            }
        });
    }
}
