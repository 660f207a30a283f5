package dev.tsubu.internal.format.perl;

import dev.tsubu.internal.format.RowFormat;
import dev.tsubu.internal.schema.ModelDescriptor;
import org.jspecify.annotations.Nullable;

/** What the rest of core may know of Perl's formats: their names, and how to tell a reader that it needs one. */
public final class PerlRows {
    /** The {@code format} for Perl with Data::MessagePack. */
    public static final String XS = "data-model";

    /** The {@code format} for Perl with the fallback packer inside Data::Model. */
    public static final String PURE = "data-model-pure";

    /** The advice for an item whose flags the native format never writes. */
    public static final String FLAGS_ADVICE = "For a row of Perl's Data::Model, use format=" + XS;

    static final byte MAGIC = 0x6b;

    private PerlRows() {}

    public static RowFormat xs(ModelDescriptor model) {
        return new DataModelFormat(model, ToPerl.XS);
    }

    public static RowFormat pure(ModelDescriptor model) {
        return new DataModelFormat(model, ToPerl.PURE);
    }

    /** Returns the problem to report if a value that failed to decode is one of Perl's rows; else null. */
    public static @Nullable String diagnose(byte[] value) {
        return isPerlRow(value)
                ? "it starts with 0x6b, as rows of Perl's Data::Model do (at byte 0). To read those, add format=" + XS
                        + " to the URI"
                : null;
    }

    static boolean isPerlRow(byte[] value) {
        return value.length > 0 && value[0] == MAGIC;
    }
}
